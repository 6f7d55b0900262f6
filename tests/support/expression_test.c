// Random expressions are built as text and as a truth table at once, and the parser must agree.
#include "support/expression.h"
#include "tests/testing.h"

enum { VARIABLES = 4, SETTINGS = 2 * 3 * 3 * 2 };
enum { FOG, LIGHTS, TIER, SAMPLES };
enum { IMPLIES, OR, AND, NOT, ATOM }; // from loosest to tightest

static const char *truths[] = {"true", "false"}, *counts[] = {"4", "0", "10"};
static const char *tiers[] = {"none", "low", "high"}, *samples[] = {"1", "4"};
static const tw_variable variables[VARIABLES] = {
    {"fog", {truths, 2}}, {"LIGHTS", {counts, 3}}, {"tier", {tiers, 3}}, {"msaa", {samples, 2}}};
static const int worth[VARIABLES][3] = {{1, 0}, {4, 0, 10}, {0, 1, 2}, {1, 4}};

typedef struct formula {
    const char *text;
    int level;
    uint64_t holds; // a bit for each setting
} formula;

static uint32_t choice_in(uint32_t setting, uint32_t variable) {
    for (uint32_t i = 0; i < variable; i++)
        setting /= variables[i].values.count;
    return setting % variables[variable].values.count;
}

static formula random_comparison(uint64_t *seed) {
    static const char *const signs[] = {"==", "!=", "<", "<=", ">", ">="};
    uint32_t left = test_random(seed, VARIABLES), sign = test_random(seed, 6);
    uint32_t value = test_random(seed, variables[left].values.count);
    bool alone = !test_random(seed, 4), swapped = !alone && test_random(seed, 2);
    bool paired = !alone && left == LIGHTS && test_random(seed, 2);
    const char *sides[] = {variables[left].name,
                           paired ? variables[SAMPLES].name : variables[left].values.items[value]};
    const char *gap = test_random(seed, 2) ? " " : "";
    formula made = {alone ? sides[0]
                          : tw_format(test_arena(), "%s%s%s%s%s", sides[swapped], gap, signs[sign],
                                      gap, sides[!swapped]),
                    ATOM};
    for (uint32_t setting = 0; setting < SETTINGS; setting++) {
        int worths[] = {worth[left][choice_in(setting, left)],
                        paired ? worth[SAMPLES][choice_in(setting, SAMPLES)] : worth[left][value]};
        int a = worths[swapped], b = worths[!swapped];
        bool outcomes[] = {a == b, a != b, (a < b), a <= b, (a > b), a >= b};
        made.holds |= (uint64_t)(alone ? a != 0 : outcomes[sign]) << setting;
    }
    return made;
}

static const char *operand(formula inner, int least_level) {
    return inner.level < least_level ? tw_format(test_arena(), "(%s)", inner.text) : inner.text;
}

// It has no parentheses but those that precedence needs. `implies` groups to the right.
static formula random_formula(uint64_t *seed, int depth) {
    static const char *const words[] = {"implies", "or", "and"};
    int level = depth ? (int)test_random(seed, ATOM + 1) : ATOM;
    if (level == ATOM)
        return random_comparison(seed);
    formula a = random_formula(seed, depth - 1);
    if (level == NOT)
        return (formula){tw_format(test_arena(), "not %s", operand(a, NOT)), NOT, ~a.holds};
    formula b = random_formula(seed, depth - 1);
    if (a.level != ATOM && b.level != ATOM && !test_random(seed, 4)) {
        bool equal = test_random(seed, 2);
        return (formula){
            tw_format(test_arena(), "(%s) %s (%s)", a.text, equal ? "==" : "!=", b.text), ATOM,
            equal ? ~(a.holds ^ b.holds) : a.holds ^ b.holds};
    }
    uint64_t holds[] = {~a.holds | b.holds, a.holds | b.holds, a.holds & b.holds};
    return (formula){tw_format(test_arena(), "%s %s %s", operand(a, level + (level == IMPLIES)),
                               words[level], operand(b, level)),
                     level, holds[level]};
}

static const tw_expression *parse(const char *text) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const tw_expression *expression = tw_expression_parse(
        test_arena(), &diagnostics, (tw_location){0}, text, variables, VARIABLES);
    assert_no_errors(&diagnostics);
    return expression;
}

static void random_expressions_match_their_truth_tables(void **state) {
    (void)state;
    test_seeds seeds = test_seed_range(2000);
    for (uint32_t number = seeds.first; number < seeds.end; number++) {
        uint64_t seed = number;
        formula made = random_formula(&seed, 4);
        const tw_expression *expression = parse(made.text);
        for (uint32_t setting = 0; setting < SETTINGS; setting++) {
            uint32_t choices[VARIABLES];
            for (uint32_t i = 0; i < VARIABLES; i++)
                choices[i] = choice_in(setting, i);
            tw_truth wanted = made.holds >> setting & 1 ? TW_TRUE : TW_FALSE;
            tw_truth whole = tw_expression_evaluate(expression, choices);
            choices[test_random(&seed, VARIABLES)] = TW_NONE;
            tw_truth partial = tw_expression_evaluate(expression, choices);
            if (whole != wanted || (partial != TW_UNKNOWN && partial != wanted))
                fail_msg("seed %u, setting %u: %s", number, setting, made.text);
        }
    }
}

static tw_truth with_fog_open(const char *text) {
    return tw_expression_evaluate(parse(text), (uint32_t[]){TW_NONE, 0, 1, 0});
}

static void an_open_variable_matters_only_where_it_could_decide(void **state) {
    (void)state;
    assert_int_equal(with_fog_open("fog or LIGHTS == 4"), TW_TRUE);
    assert_int_equal(with_fog_open("fog and tier == high"), TW_FALSE);
    assert_int_equal(with_fog_open("LIGHTS implies fog"), TW_UNKNOWN);
}

static void words_and_numbers_may_be_spelt_in_other_ways(void **state) {
    (void)state;
    const char *texts[] = {"NOT false AND tier == LOW", "tier == 'low'",     "LIGHTS == 4.0",
                           "LIGHTS > 3 and -1 < 0",     "not(msaa>1)",       "(\n\ttrue)",
                           "((LIGHTS)) != (10)",        "true == (msaa < 4)"};
    for (size_t i = 0; i < TW_COUNT(texts); i++)
        assert_int_equal(with_fog_open(texts[i]), TW_TRUE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_expressions_match_their_truth_tables),
        cmocka_unit_test(an_open_variable_matters_only_where_it_could_decide),
        cmocka_unit_test(words_and_numbers_may_be_spelt_in_other_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

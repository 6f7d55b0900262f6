// A recursive-descent parser. From loosest to tightest: implies, or, and, not, comparisons.
#include "support/expression.h"

#include "support/any_case.h"
#include "support/messages.h"
#include "support/names.h"
#include "support/order.h"
#include "support/suggest.h"
#include "support/yaml_values.h"

#include <ctype.h>
#include <string.h>

// A comparison is the set of outcomes that it accepts.
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8, NOT_EQUAL = LESS | GREATER | UNORDERED };

typedef struct token {
    const char *text; // "" at the end
    tw_location at;
    bool word, quoted;
} token;

typedef struct parser {
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    tw_location at;
    const char *start, *cursor;
    const tw_variable *variables;
    uint32_t variable_count;
    token next;
    uint32_t depth, terms;
    bool failed;
} parser;

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '-' || c == '.' || (c & 0x80);
}

static token take(parser *p) {
    token taken = p->next;
    const char *first = p->cursor + strspn(p->cursor, " \t\r\n"), *end = first;
    const char *closing = *first == '\'' || *first == '"' ? strchr(first + 1, *first) : NULL;
    while (is_word_character(*end))
        end++;
    p->next = (token){.at = p->at, .word = closing || end > first, .quoted = closing};
    if (closing)
        end = closing + 1;
    else if (end == first && *first)
        end += strchr("=!<>&|", *first) ? strspn(first, "=!<>&|") : 1;
    size_t length = (size_t)(end - first);
    p->next.text =
        closing ? tw_copy(p->arena, first + 1, length - 2) : tw_copy(p->arena, first, length);
    p->next.at.column += (uint32_t)(first - p->start);
    p->next.at.length = (uint32_t)length;
    p->cursor = end;
    return taken;
}

static bool next_is(const parser *p, const char *text) {
    return !p->next.quoted && !tw_compare_any_case(p->next.text, text);
}

static bool accept(parser *p, const char *text) {
    bool found = !p->failed && next_is(p, text);
    if (found)
        take(p);
    return found;
}

// Only the first fault is reported; parsing then unwinds with this in place of each term.
static const tw_expression *fail(parser *p) {
    static const tw_expression nothing = {TW_CONSTANT};
    p->failed = true;
    return &nothing;
}

static const tw_expression *expected(parser *p, const char *wanted) {
    const char *text = p->next.text;
    const char *hint = *text && strchr("=!&|", *text)
                           ? "the operators are: and or not implies == != < <= > >="
                           : NULL;
    if (!p->failed)
        tw_report_hint(p->diagnostics, p->next.at, hint, TW_MESSAGE_EXPRESSION_SYNTAX, wanted,
                       *text ? tw_format(p->arena, "'%s'", text) : "its end");
    return fail(p);
}

static const tw_expression *too_large(parser *p, int limit, const char *unit) {
    if (!p->failed)
        tw_report(p->diagnostics, p->next.at, TW_MESSAGE_EXPRESSION_TOO_LARGE, limit, unit);
    return fail(p);
}

static const tw_expression *make(parser *p, tw_expression term) {
    if (++p->terms > TW_MAX_EXPRESSION_TERMS)
        return too_large(p, TW_MAX_EXPRESSION_TERMS, "terms");
    return tw_copy(p->arena, &term, sizeof term);
}

static const tw_expression *join(parser *p, tw_operator op, const tw_expression *left,
                                 const tw_expression *right) {
    return make(p, (tw_expression){.op = op, .left = left, .right = right});
}

static uint32_t find_value(const tw_variable *variable, const char *text) {
    tw_strings values = tw_declared_values(variable);
    for (uint32_t i = 0; i < values.count; i++)
        if (!tw_compare_any_case(values.items[i], text))
            return i;
    return TW_NONE;
}

static uint32_t find_variable(const parser *p, token name) {
    for (uint32_t i = 0; !name.quoted && i < p->variable_count; i++)
        if (!(p->variables[i].any_case ? tw_compare_any_case : strcmp)(p->variables[i].name,
                                                                       name.text))
            return i;
    return TW_NONE;
}

static unsigned order(double a, double b) {
    return a < b ? LESS : a > b ? GREATER : EQUAL;
}

// The place of one of the variable's values among those declared.
static uint32_t declared_place(const tw_variable *variable, uint32_t index) {
    tw_strings declared = tw_declared_values(variable);
    const char *value = variable->values.items[index];
    return index < declared.count && declared.items[index] == value ? index
                                                                    : find_value(variable, value);
}

// Numbers compare by size, and names by their place among the variable's values.
static const tw_expression *test(parser *p, uint32_t index, unsigned outcomes, const char *value) {
    const tw_variable *variable = &p->variables[index];
    bool *accepts = TW_NEW(p->arena, bool, variable->values.count);
    double own = 0, number = 0;
    bool numeric = tw_parse_numeric(value, &number);
    uint32_t place = find_value(variable, value);
    for (uint32_t i = 0; i < variable->values.count; i++) {
        if (numeric && tw_parse_numeric(variable->values.items[i], &own))
            accepts[i] = outcomes & order(own, number);
        else
            accepts[i] = outcomes &
                         (place == TW_NONE ? UNORDERED : order(declared_place(variable, i), place));
    }
    return make(p, (tw_expression){.op = TW_TEST, .variable = index, .accepts = accepts});
}

static const tw_expression *unknown_name(parser *p, token name) {
    tw_suggestion nearest = {name.text};
    for (uint32_t i = 0; i < p->variable_count; i++)
        tw_suggest(&nearest, p->variables[i].name);
    tw_report_hint(p->diagnostics, name.at, tw_suggestion_hint(p->arena, &nearest),
                   TW_MESSAGE_UNKNOWN_NAME, name.text);
    return fail(p);
}

static bool is_all_numeric(tw_strings values) {
    double number = 0;
    for (uint32_t i = 0; i < values.count; i++)
        if (!tw_parse_numeric(values.items[i], &number))
            return false;
    return true;
}

// A name on its own is true unless its value is false, 0, off or none.
static const tw_expression *lower_name(parser *p, token name) {
    uint32_t index = find_variable(p, name);
    double number = 0;
    if (index == TW_NONE && tw_parse_numeric(name.text, &number))
        return make(p, (tw_expression){.op = TW_CONSTANT, .constant = number != 0});
    if (index == TW_NONE)
        return unknown_name(p, name);
    tw_strings values = tw_declared_values(&p->variables[index]);
    if (find_value(&p->variables[index], "none") != TW_NONE ||
        (p->variables[index].open && !is_all_numeric(values)))
        return test(p, index, NOT_EQUAL, "none");
    for (uint32_t i = 0; i < values.count; i++)
        if (tw_parse_numeric(values.items[i], &number))
            return test(p, index, NOT_EQUAL, "0");
    tw_report(p->diagnostics, name.at, TW_MESSAGE_NOT_A_CONDITION, name.text,
              tw_strings_join(p->arena, values));
    return fail(p);
}

static bool has_order(parser *p, const tw_variable *variable, token literal) {
    double number = 0;
    bool numeric = tw_parse_numeric(literal.text, &number);
    if (!variable->open)
        return is_all_numeric(tw_declared_values(variable)) ||
               tw_check_order(p->arena, p->diagnostics, literal.at, variable);
    if (!numeric)
        tw_report_hint(p->diagnostics, literal.at, "use == or !=, or make it an option",
                       TW_MESSAGE_CANNOT_COMPARE, variable->name, literal.text);
    return numeric;
}

static const tw_expression *lower_literal(parser *p, uint32_t index, unsigned outcomes,
                                          token literal) {
    const tw_variable *variable = &p->variables[index];
    tw_strings values = tw_declared_values(variable);
    double number = 0;
    if (variable->open || find_value(variable, literal.text) != TW_NONE ||
        (tw_parse_numeric(literal.text, &number) && is_all_numeric(values)))
        return outcomes == EQUAL || outcomes == NOT_EQUAL || has_order(p, variable, literal)
                   ? test(p, index, outcomes, literal.text)
                   : fail(p);
    tw_suggestion nearest = {literal.text};
    for (uint32_t i = 0; i < values.count; i++)
        tw_suggest(&nearest, values.items[i]);
    const char *hint =
        nearest.best ? tw_suggestion_hint(p->arena, &nearest)
                     : tw_format(p->arena, "its values are: %s", tw_strings_join(p->arena, values));
    tw_report_hint(p->diagnostics, literal.at, hint, TW_MESSAGE_UNKNOWN_VALUE, literal.text,
                   variable->name);
    return fail(p);
}

// Two variables: one case for each value of the second.
static const tw_expression *lower_pair(parser *p, uint32_t left, unsigned outcomes,
                                       uint32_t right) {
    const tw_variable *a = &p->variables[left], *b = &p->variables[right];
    if (outcomes != EQUAL && outcomes != NOT_EQUAL &&
        !(is_all_numeric(a->values) && is_all_numeric(b->values))) {
        tw_report(p->diagnostics, p->at, TW_MESSAGE_CANNOT_COMPARE, a->name, b->name);
        return fail(p);
    }
    const tw_expression *any = make(p, (tw_expression){TW_CONSTANT});
    for (uint32_t i = 0; i < b->values.count && !p->failed; i++) {
        const char *value = b->values.items[i];
        const tw_expression *chosen = test(p, right, EQUAL, value);
        any = join(p, TW_OR, any, join(p, TW_AND, chosen, test(p, left, outcomes, value)));
    }
    return any;
}

static unsigned mirror(unsigned outcomes) {
    return (outcomes & (EQUAL | UNORDERED)) | (outcomes & LESS ? GREATER : 0) |
           (outcomes & GREATER ? LESS : 0);
}

// `platform == mobile` could never hold, so it is a mistake.
static bool may_be_equal(const tw_variable *a, const tw_variable *b) {
    tw_strings values = tw_declared_values(b);
    bool may =
        a->open || b->open || (is_all_numeric(tw_declared_values(a)) && is_all_numeric(values));
    for (uint32_t i = 0; i < values.count && !may; i++)
        may = find_value(a, values.items[i]) != TW_NONE;
    return may;
}

// A word that is both a value of the other side and a variable, as in `platform == desktop`, is
// the value.
static const tw_expression *lower_comparison(parser *p, token a, unsigned outcomes, token b) {
    uint32_t left = find_variable(p, a), right = find_variable(p, b);
    if (left != TW_NONE && (right == TW_NONE || find_value(&p->variables[left], b.text) != TW_NONE))
        return lower_literal(p, left, outcomes, b);
    if (right != TW_NONE &&
        (left == TW_NONE || find_value(&p->variables[right], a.text) != TW_NONE))
        return lower_literal(p, right, mirror(outcomes), a);
    if (left != TW_NONE)
        return may_be_equal(&p->variables[left], &p->variables[right])
                   ? lower_pair(p, left, outcomes, right)
                   : lower_literal(p, left, outcomes, b);
    double x = 0, y = 0;
    if (!tw_parse_numeric(a.text, &x))
        return unknown_name(p, a);
    if (!tw_parse_numeric(b.text, &y))
        return unknown_name(p, b);
    return make(p, (tw_expression){.op = TW_CONSTANT, .constant = outcomes & order(x, y)});
}

static bool is_operator(const char *word) {
    return !tw_compare_any_case(word, "and") || !tw_compare_any_case(word, "or") ||
           !tw_compare_any_case(word, "not") || !tw_compare_any_case(word, "implies");
}

bool tw_expression_reserves(const char *name) {
    double number = 0;
    return is_operator(name) || tw_parse_number(name, &number) ||
           !tw_compare_any_case(name, "true") || !tw_compare_any_case(name, "false");
}

static bool next_is_operand(const parser *p) {
    return !p->failed && p->next.word && (p->next.quoted || !is_operator(p->next.text));
}

static const tw_expression *parse_implies(parser *p);

static const tw_expression *nested(parser *p, const tw_expression *(*parse)(parser *)) {
    if (++p->depth > TW_MAX_EXPRESSION_DEPTH)
        return too_large(p, TW_MAX_EXPRESSION_DEPTH, "levels");
    const tw_expression *inner = parse(p);
    p->depth--;
    return inner;
}

// One side of a comparison: a word, or a condition in parentheses.
typedef struct operand {
    token word;
    const tw_expression *group;
} operand;

// Parentheses round a word alone change nothing, so that `(LIGHTS) == 2` compares numbers.
static operand parse_operand(parser *p, const char *wanted) {
    parser before = *p;
    uint32_t open = 0;
    while (open < TW_MAX_EXPRESSION_DEPTH && accept(p, "("))
        open++;
    if (next_is_operand(p)) {
        token word = take(p);
        while (open && accept(p, ")"))
            open--;
        if (!open)
            return (operand){word};
    }
    *p = before;
    if (!accept(p, "("))
        return (operand){.group = expected(p, wanted)};
    const tw_expression *inner = nested(p, parse_implies);
    return (operand){.group = accept(p, ")") ? inner : expected(p, "')'")};
}

static const tw_expression *lower_operand(parser *p, operand side) {
    return side.group ? side.group : lower_name(p, side.word);
}

// As in `FOG == (LIGHTS > 0)`: both hold, or neither. Each side is in it twice, and counts twice.
static const tw_expression *lower_equivalence(parser *p, operand left, bool equal, operand right,
                                              uint32_t terms_before) {
    const tw_expression *a = lower_operand(p, left), *b = lower_operand(p, right);
    p->terms += p->failed ? 0 : p->terms - terms_before;
    const tw_expression *same =
        join(p, TW_OR, join(p, TW_AND, a, b), join(p, TW_NOT, join(p, TW_OR, a, b), NULL));
    return equal ? same : join(p, TW_NOT, same, NULL);
}

static const tw_expression *parse_comparison(parser *p) {
    static const struct {
        const char *text;
        unsigned outcomes;
    } comparisons[] = {{"==", EQUAL},  {"!=", NOT_EQUAL},    {"<", LESS},
                       {">", GREATER}, {"<=", LESS | EQUAL}, {">=", GREATER | EQUAL}};
    uint32_t terms = p->terms;
    operand left = parse_operand(p, "a name");
    for (size_t i = 0; i < TW_COUNT(comparisons); i++) {
        tw_location sign = p->next.at;
        if (!accept(p, comparisons[i].text))
            continue;
        unsigned outcomes = comparisons[i].outcomes;
        operand right = parse_operand(p, "a value");
        if (p->failed)
            return fail(p);
        if (!left.group && !right.group)
            return lower_comparison(p, left.word, outcomes, right.word);
        if (outcomes == EQUAL || outcomes == NOT_EQUAL)
            return lower_equivalence(p, left, outcomes == EQUAL, right, terms);
        tw_report(p->diagnostics, sign, TW_MESSAGE_CANNOT_COMPARE,
                  left.group ? "(...)" : left.word.text, right.group ? "(...)" : right.word.text);
        return fail(p);
    }
    return next_is(p, "=") ? expected(p, "'=='") : lower_operand(p, left);
}

static const tw_expression *parse_not(parser *p) {
    return accept(p, "not") ? join(p, TW_NOT, nested(p, parse_not), NULL) : parse_comparison(p);
}

static const tw_expression *parse_and(parser *p) {
    const tw_expression *left = parse_not(p);
    while (accept(p, "and"))
        left = join(p, TW_AND, left, parse_not(p));
    return left;
}

static const tw_expression *parse_or(parser *p) {
    const tw_expression *left = parse_and(p);
    while (accept(p, "or"))
        left = join(p, TW_OR, left, parse_and(p));
    return left;
}

static const tw_expression *parse_implies(parser *p) {
    const tw_expression *left = parse_or(p);
    if (!accept(p, "implies"))
        return left;
    const tw_expression *right = nested(p, parse_implies);
    return join(p, TW_OR, join(p, TW_NOT, left, NULL), right);
}

const tw_expression *tw_expression_parse(tw_arena *arena, tw_diagnostics *diagnostics,
                                         tw_location at, const char *text,
                                         const tw_variable *variables, uint32_t variable_count) {
    parser p = {arena, diagnostics, at, text, text, variables, variable_count};
    take(&p);
    const tw_expression *expression = parse_implies(&p);
    if (next_is(&p, ",") && isdigit((unsigned char)*p.cursor) && !p.failed) {
        tw_report(diagnostics, p.next.at, TW_MESSAGE_DECIMAL_COMMA);
        return NULL;
    }
    if (!next_is(&p, ""))
        expected(&p, "'and', 'or' or 'implies'");
    return p.failed ? NULL : expression;
}

bool tw_expression_tests(const tw_expression *expression, uint32_t variable) {
    return expression &&
           (expression->op == TW_TEST ? expression->variable == variable
                                      : tw_expression_tests(expression->left, variable) ||
                                            tw_expression_tests(expression->right, variable));
}

tw_truth tw_expression_evaluate(const tw_expression *expression, const uint32_t *choices) {
    if (expression->op == TW_CONSTANT)
        return expression->constant ? TW_TRUE : TW_FALSE;
    if (expression->op == TW_TEST) {
        uint32_t choice = choices[expression->variable];
        return choice == TW_NONE ? TW_UNKNOWN : expression->accepts[choice] ? TW_TRUE : TW_FALSE;
    }
    tw_truth left = tw_expression_evaluate(expression->left, choices);
    if (expression->op == TW_NOT)
        return left == TW_UNKNOWN ? TW_UNKNOWN : left == TW_TRUE ? TW_FALSE : TW_TRUE;
    tw_truth decisive = expression->op == TW_AND ? TW_FALSE : TW_TRUE;
    if (left == decisive)
        return left;
    tw_truth right = tw_expression_evaluate(expression->right, choices);
    return right == decisive || left != TW_UNKNOWN ? right : TW_UNKNOWN;
}

// Keywords, rules, budgets and stripping.
#include "support/text.h"
#include "tests/variants/fixture.h"
#include "variants/select/solve.h"

#include <string.h>

#define LIT                                                                             \
    "shaders:\n  lit:\n    fragment: lit.frag\n"                                        \
    "    keywords: {NORMAL_MAP: flag, LIGHTS: [0, 2, 4], SHADOWS: [NONE, PCF, PCSS]}\n" \
    "    rules: [SHADOWS != NONE implies LIGHTS > 0]\n"

static void write_lit(void) {
    write_glsl("lit.frag", "layout(location = 0) out vec4 color;\n"
                           "void main() {\n"
                           "    color = vec4(LIGHTS);\n"
                           "#if defined(SHADOWS_PCF) || defined(SHADOWS_PCSS)\n"
                           "    color.g = 0.5;\n"
                           "#endif\n"
                           "}\n");
}

static const tw_exclusion *why_missing(const tw_variant_set *set, const uint32_t *values) {
    for (uint32_t i = 0; i < set->exclusions.count; i++)
        if (tw_expression_evaluate(set->exclusions.items[i].keeps, values) == TW_FALSE)
            return &set->exclusions.items[i];
    return NULL;
}

static void counts_the_funnel_and_each_keyword(void **state) {
    (void)state;
    write_lit();
    const tw_build *build = build_ok(LIT);
    const tw_built_shader *lit = &build->shaders.items[0];
    assert_int_equal(lit->counts.possible, 18);
    assert_int_equal(lit->counts.variants, 14);
    assert_int_equal(lit->modules.count, 5);
    assert_int_equal(lit->keywords.items[0].stages, 0);
    assert_int_equal(lit->keywords.items[0].variants_added, 7);
    assert_int_equal(lit->keywords.items[0].modules_added, 0);
    assert_int_equal(lit->keywords.items[2].stages, VK_SHADER_STAGE_FRAGMENT_BIT);
    assert_int_equal(lit->keywords.items[2].modules_added, 2);
    // NORMAL_MAP is never mentioned, and PCF and PCSS preprocess alike.
    assert_int_equal(build->statistics.preprocessed, 7);
    assert_int_equal(build->statistics.parsed, 5);
    assert_int_equal(build->statistics.shared, 9);
}

static void says_why_a_variant_is_missing(void **state) {
    (void)state;
    write_lit();
    tw_define used_keywords[] = {{"LIGHTS", "2"}, {"GONE", "1"}};
    tw_used_variant used = {"lit", .keywords = {used_keywords, 2}};
    tw_usage usage = {"play.usage", {&used, 1}};
    built result = build_with(
        "mali-g76", (tw_build_options){.usage = &usage},
        LIT "overrides: {mobile: {shaders: {lit: {keywords: {SHADOWS: [NONE, PCF]}}}}}\n");
    assert_reported(result.diagnostics, "stale-usage");
    const tw_variant_set *set = &result.build->sets.items[0];
    assert_int_equal(set->variants.count, 1);
    assert_memory_equal(set->variants.items[0].values, ((uint32_t[]){0, 1, 0}), 12);
    assert_string_equal(why_missing(set, (uint32_t[]){0, 1, 2})->text, "mobile");
    assert_int_equal(why_missing(set, (uint32_t[]){0, 0, 1})->kind, TW_EXCLUDED_BY_RULE);
    assert_string_equal(why_missing(set, (uint32_t[]){1, 1, 1})->text, "play.usage");
    tw_variant_counts counts = result.build->shaders.items[0].counts;
    assert_memory_equal(&counts, (&(tw_variant_counts){18, 12, 10, 1}), sizeof counts);
}

static void usage_keeps_the_fallback(void **state) {
    (void)state;
    write_lit();
    tw_used_variant used = {"lit", .keywords = {&(tw_define){"LIGHTS", "4"}, 1}};
    tw_usage usage = {"play.usage", {&used, 1}};
    built result = build_with("desktop", (tw_build_options){.usage = &usage},
                              "shaders: {lit: {fragment: lit.frag, keywords: {LIGHTS: {values: [0, "
                              "2, 4], fallback: 2}}}}");
    assert_int_equal(result.build->sets.items[0].variants.count, 2);
    assert_int_equal(result.build->sets.items[0].variants.items[0].values[0], 1);
}

static void budgets_name_what_keywords_cost(void **state) {
    (void)state;
    write_lit();
    build_ok(LIT "    budget: {keywords: 3, variants: 14, bytes: 1MiB}\n");
    const tw_diagnostic *error = build_error(LIT "    budget: {variants: 13}\n", "variant-budget");
    assert_int_equal(error->line, 7);
    assert_contains(error->hint, "LIGHTS 12, SHADOWS 8, NORMAL_MAP 7");
    build_error(LIT "    budget: {keywords: 2}\n", "keyword-budget");
    assert_contains(build_error(LIT "    budget: {bytes: 500}\n", "byte-budget")->hint,
                    "NORMAL_MAP 0 B");
    error = build_error(
        LIT "  two: {fragment: lit.frag, keywords: {LIGHTS: [1, 2]}}\nbudget: {variants: 15}\n",
        "variant-budget");
    assert_contains(error->text, "the pack has 16");
    assert_contains(error->hint, "two.LIGHTS 1");
    build_error(LIT "budget: {bytes: 500}\n", "byte-budget");
}

static const char *forty_flags(const char *rules) {
    tw_text text = {test_arena()};
    tw_append(&text, "shaders:\n  big:\n    fragment: empty.frag\n    rules: [%s]\n    keywords:\n",
              rules);
    for (int i = 0; i < 40; i++)
        tw_append(&text, "      K%d: flag\n", i);
    return text.data;
}

static void forty_flags_are_counted_not_walked(void **state) {
    (void)state;
    write_glsl("empty.frag", "void main() {}\n");
    assert_contains(build_error(forty_flags(""), "too-many-variants")->text, "1099511627776");
    // All hang on the last, so a walk in the order written would learn nothing until the end.
    tw_text rules = {test_arena()};
    tw_append(&rules, "not K39");
    for (int i = 7; i < 39; i++)
        tw_append(&rules, ", K%d implies K39", i);
    assert_int_equal(build_ok(forty_flags(rules.data))->shaders.items[0].counts.variants, 128);
    build_error(forty_flags("K0 and not K0"), "no-variants");
}

static const tw_expression *random_rule(uint64_t *seed, const tw_shader *shader, uint32_t depth) {
    tw_expression *rule = TW_NEW(test_arena(), tw_expression, 1);
    rule->op =
        depth ? (tw_operator[]){TW_NOT, TW_AND, TW_OR, TW_OR}[test_random(seed, 4)] : TW_TEST;
    rule->variable = test_random(seed, shader->keywords.count);
    bool accepts[] = {test_random(seed, 2), test_random(seed, 2), test_random(seed, 2)};
    rule->accepts = tw_copy(test_arena(), accepts, sizeof accepts);
    rule->left = depth ? random_rule(seed, shader, depth - 1) : NULL;
    rule->right = depth && rule->op != TW_NOT ? random_rule(seed, shader, depth - 1) : NULL;
    return rule;
}

static void solver_agrees_with_trying_everything(void **state) {
    (void)state;
    enum { KEYWORDS = 5, SETTINGS = 3 * 3 * 3 * 3 * 3 };
    uint64_t seed = 1, total = 0;
    for (int round = 0; round < 300; round++) {
        tw_shader shader = {0};
        for (int i = 0; i < KEYWORDS; i++)
            TW_PUSH(test_arena(), &shader.keywords)->values.count = 3;
        for (uint32_t i = test_random(&seed, 4); i > 0; i--)
            TW_PUSH(test_arena(), &shader.rules)->expression = random_rule(&seed, &shader, 2);
        tw_solution solution = tw_solve(test_arena(), &shader, NULL);
        tw_rows rows = tw_expand_solution(test_arena(), &shader, &solution);
        uint32_t allowed = 0, changed = 0;
        for (uint32_t number = 0; number < SETTINGS; number++) {
            uint32_t row[KEYWORDS], found = 0, holds = 1;
            for (uint32_t i = 0, rest = number; i < KEYWORDS; i++, rest /= 3)
                row[i] = rest % 3;
            for (uint32_t i = 0; i < shader.rules.count; i++)
                holds &= tw_expression_evaluate(shader.rules.items[i].expression, row) == TW_TRUE;
            for (uint32_t i = 0; i < rows.count; i++)
                found += !memcmp(rows.items[i], row, sizeof row);
            assert_int_equal(found, holds);
            allowed += holds;
            changed += holds && row[2];
        }
        assert_int_equal(solution.count, allowed);
        assert_int_equal(tw_count_changed(&shader, &solution, 2), changed);
        total += allowed;
    }
    assert_true(total > 10000);
}

static void specialization_constants_multiply_no_modules(void **state) {
    (void)state;
    write_glsl("spec.comp",
               "layout(constant_id = 7) const int WIDTH = 1;\n"
               "layout(local_size_x_id = 7) in;\n"
               "layout(binding = 0) buffer Out { int value; };\n"
               "void main() { value = WIDTH + (FAST ? 1 : 2) + (MODE_B ? 4 : __LINE__); }\n");
    const char *description = "shaders: {s: {compute: spec.comp, keywords: {\n"
                              "  FAST: {values: flag, specialization: true},\n"
                              "  WIDTH: {values: [8, 64], specialization: true},\n"
                              "  MODE: {values: [A, B], specialization: true}}}}";
    const tw_build *build = build_ok(description);
    const tw_built_keyword *keywords = build->shaders.items[0].keywords.items;
    assert_int_equal(build->sets.items[0].variants.count, 8);
    assert_int_equal(build->modules.count, 2); // for WIDTH, which sizes the workgroup
    assert_int_equal(keywords[1].constant_id, 7);
    assert_int_equal(keywords[0].stages, VK_SHADER_STAGE_COMPUTE_BIT);
    assert_int_equal(keywords[1].constants[1], 64);
    assert_int_equal(build->sets.items[0].variants.items[2].local_size[0], 64);
    const char *text = disassemble(build, 0, 0, TW_COMPUTE);
    assert_contains(text, tw_format(test_arena(), "SpecId %u", keywords[0].constant_id));
    assert_contains(text,
                    tw_format(test_arena(), "OpConstant %%int %u\n", keywords[2].constants[1]));
    assert_contains(text, "OpConstant %int 5\n"); // the declarations moved no line
    write_glsl("spec.comp", "#ifdef FAST\n#endif\nvoid main() {}\n");
    assert_int_equal(build_error(description, "constant-in-condition")->line, 2);
}

static void one_error_names_the_smallest_setting(void **state) {
    (void)state;
    write_glsl("lit.frag", "#include \"light.glsl\"\nvoid main() {}\n");
    test_write("light.glsl", "#if defined(SHADOWS_PCF) && !defined(NORMAL_MAP)\nint x = "
                             "nothing;\n#endif\nint n = LIGHTS;\n");
    const tw_diagnostic *error = build_error(LIT, "glsl-error");
    assert_contains(error->path, "light.glsl");
    assert_int_equal(error->line, 2);
    assert_int_equal(error->column, 9);
    assert_contains(error->text, "with NORMAL_MAP=0, SHADOWS=PCF)");
}

static void warns_of_conditions_that_cannot_be_meant(void **state) {
    (void)state;
    write_glsl(
        "lit.frag",
        "#ifdef LIGHTS\n#endif\n#ifdef NORMALMAP\n#endif\n#if SHADOWS == PCF\n#endif\n"
        "#if defined(SHADOWS_PCF) || defined(UNRELATED) || LIGHTS > 0\n#endif\nvoid main() {}\n");
    built result = build_with("desktop", (tw_build_options){0}, LIT);
    assert_non_null(result.build);
    assert_int_equal(assert_reported(result.diagnostics, "always-defined")->line, 2);
    assert_contains(assert_reported(result.diagnostics, "keyword-typo")->hint, "NORMAL_MAP");
    assert_int_equal(assert_reported(result.diagnostics, "never-defined")->line, 6);
    assert_int_equal(result.diagnostics->list.count, 3);
}

static void platform_macros_follow_the_profile(void **state) {
    (void)state;
    write_glsl("p.frag", "#if !TW_MOBILE || !defined(TW_TAG_tiler) || "
                         "!defined(TW_PLATFORM_MALI_G76)\n#error no\n#endif\nvoid main() {}\n");
    assert_non_null(
        build_with("mali-g76", (tw_build_options){0}, "shaders: {p: {fragment: p.frag}}").build);
    build_error("shaders: {p: {fragment: p.frag}}", "glsl-error");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_the_funnel_and_each_keyword),
        cmocka_unit_test(says_why_a_variant_is_missing),
        cmocka_unit_test(usage_keeps_the_fallback),
        cmocka_unit_test(budgets_name_what_keywords_cost),
        cmocka_unit_test(forty_flags_are_counted_not_walked),
        cmocka_unit_test(solver_agrees_with_trying_everything),
        cmocka_unit_test(specialization_constants_multiply_no_modules),
        cmocka_unit_test(one_error_names_the_smallest_setting),
        cmocka_unit_test(warns_of_conditions_that_cannot_be_meant),
        cmocka_unit_test(platform_macros_follow_the_profile),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}

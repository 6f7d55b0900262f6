// Written packs against the builds that they came from: variants, misses, usage and modules.
#include "graph/read/read.h"
#include "pack/usage.h"
#include "support/names.h"
#include "support/text.h"
#include "tests/testing.h"
#include "tools/compile/driver.h"
#include "tools/compile/usage.h"

#include <string.h>

typedef struct subject {
    tw_diagnostics diagnostics;
    tw_compiled_pack written;
    tw_packed pack;
    const tw_packed_program *program; // the first
    char message[TW_PACKED_MESSAGE_SIZE];
} subject;

// Builds one shader with these keys, for a phone.
static bool build(subject *it, const char *keys, const char *rest, const char *usage) {
    tw_arena *arena = test_arena();
    *it = (subject){TW_DIAGNOSTICS_INIT};
    test_write("a.frag", "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() {\n"
                         "#ifdef K0\n color = vec4(1);\n#else\n color = vec4(2);\n#endif\n}\n");
    const char *path = test_write(
        "a.yaml",
        tw_format(arena, "tilewright: 1\nshaders:\n  a: {fragment: a.frag, %s}\n%s", keys, rest));
    const tw_description *description = tw_description_load(
        arena, &it->diagnostics, path, tw_platform_load(arena, &it->diagnostics, "android"));
    assert_no_errors(&it->diagnostics);
    tw_driver_options options = {0};
    if (usage) {
        const char *usage_path = test_write("play.usage", usage);
        options.shaders.usage =
            tw_usage_load(arena, &it->diagnostics, (tw_strings){&usage_path, 1});
        if (!options.shaders.usage)
            return false;
    }
    if (!tw_compile_pack(arena, &it->diagnostics, description, &options, &it->written))
        return false;
    assert_int_equal(
        tw_packed_open(&it->pack, it->written.bytes, it->written.size, NULL, it->message),
        TW_PACKED_OK);
    it->program = it->pack.programs.items;
    return true;
}

static void build_ok(subject *it, const char *keys, const char *rest, const char *usage) {
    bool built = build(it, keys, rest, usage);
    assert_no_errors(&it->diagnostics);
    assert_true(built);
}

static void finish(subject *it) {
    tw_packed_close(&it->pack);
    tw_compiled_pack_free(&it->written);
    tw_diagnostics_free(&it->diagnostics);
}

static tw_packed_cause miss(subject *it, uint32_t *values) {
    assert_int_equal(tw_packed_find_variant(&it->pack, it->program, values), TW_PACKED_NONE);
    return tw_packed_explain_miss(&it->pack, it->program, values, it->message);
}

static void assert_found(subject *it, uint32_t *values) {
    uint32_t variant = tw_packed_find_variant(&it->pack, it->program, values),
             back[TW_PACKED_MAX_KEYWORDS];
    assert_true(variant < it->program->variants.count);
    size_t size = it->program->presets.count * sizeof *values;
    assert_memory_equal(it->written.build->sets.items[0].variants.items[variant].values, values,
                        size);
    tw_packed_variant_values(&it->pack, it->program, variant, back);
    assert_memory_equal(back, values, size);
}

// Each rule forbids one pair of values, so the test knows which rule removes what.
static void random_rules_give_the_right_variant_or_the_right_rule(void **state) {
    (void)state;
    enum { KEYWORDS = 4, RULES = 4, SETTINGS = 81 };
    for (uint64_t round = 0, seed = 1; round < 8; round++) {
        struct {
            uint32_t a, a_value, b, b_value;
            const char *text;
        } rules[RULES];
        tw_strings texts = {0};
        for (uint32_t i = 0; i < RULES; i++) {
            rules[i].a = test_random(&seed, KEYWORDS);
            rules[i].b = (rules[i].a + 1 + test_random(&seed, KEYWORDS - 1)) % KEYWORDS;
            rules[i].a_value = 1 + test_random(&seed, 2);
            rules[i].b_value = test_random(&seed, 3);
            rules[i].text = tw_format(test_arena(), "N%u == %u implies N%u != %u", rules[i].a,
                                      rules[i].a_value, rules[i].b, rules[i].b_value);
            *TW_PUSH(test_arena(), &texts) = rules[i].text;
        }
        subject it;
        build_ok(&it,
                 tw_format(test_arena(),
                           "keywords: {N0: [0, 1, 2], N1: [0, 1, 2], N2: [0, 1, 2], N3: [0, 1, "
                           "2]}, rules: [%s]",
                           tw_strings_join(test_arena(), texts)),
                 "", NULL);
        for (uint32_t setting = 0; setting < SETTINGS; setting++) {
            uint32_t values[] = {setting % 3, setting / 3 % 3, setting / 9 % 3, setting / 27},
                     broken = 0;
            while (broken < RULES && (values[rules[broken].a] != rules[broken].a_value ||
                                      values[rules[broken].b] != rules[broken].b_value))
                broken++;
            if (broken == RULES) {
                assert_found(&it, values);
            } else {
                assert_int_equal(miss(&it, values), TW_PACKED_BY_RULE);
                assert_contains(it.message, rules[broken].text);
            }
        }
        finish(&it);
    }
}

static void forty_flags_cut_by_rules_make_a_small_diagram(void **state) {
    (void)state;
    tw_text keywords = {test_arena()}, rules = {test_arena()};
    for (uint32_t i = 0; i < 40; i++)
        tw_append(&keywords, "K%u: flag, ", i);
    for (uint32_t i = 1; i < 38; i++)
        tw_append(&rules, "K%u implies K%u, ", i, i - 1);
    subject it;
    build_ok(&it,
             tw_format(test_arena(), "keywords: {%s}, rules: [%s], budget: {keywords: 40}",
                       keywords.data, rules.data),
             "", NULL);
    assert_int_equal(it.program->variants.count, 39 * 4);
    assert_true(it.pack.nodes.count <= 2 * 40 + 1);
    uint32_t values[40] = {[39] = 1};
    for (uint32_t i = 0; i < 38; i++) {
        values[i] = 1;
        assert_found(&it, values);
    }
    values[20] = 0;
    assert_int_equal(miss(&it, values), TW_PACKED_BY_RULE);
    assert_contains(it.message, "K21 implies K20");
    finish(&it);
}

static void a_stripped_value_names_its_override_and_falls_back(void **state) {
    (void)state;
    subject it;
    build_ok(&it, "keywords: {K0: flag, Q: {values: [LOW, MID, HIGH], fallback: MID}}",
             "overrides:\n  mobile:\n    shaders: {a: {keywords: {Q: {values: [LOW, MID]}}}}\n",
             NULL);
    uint32_t values[] = {1, tw_packed_find_value(&it.pack, it.pack.keywords.items[1].values,
                                                 tw_packed_hash_value("HIGH"))};
    assert_int_equal(miss(&it, values), TW_PACKED_BY_OVERRIDE);
    assert_contains(it.message, "override 'mobile'");
    uint32_t fallback = tw_packed_find_fallback(&it.pack, it.program, values);
    assert_memory_equal(values, ((uint32_t[]){1, 1}), sizeof values);
    assert_int_equal(fallback, tw_packed_find_variant(&it.pack, it.program, values));
    finish(&it);
}

static void recorded_usage_keeps_what_was_asked_for(void **state) {
    (void)state;
    static const char keys[] = "keywords: {K0: flag, Q: [LOW, MID, HIGH]}";
    subject it;
    char line[64];
    build_ok(&it, keys, "", NULL);
    assert_int_equal(tw_usage_write_line(&it.pack, it.program, NULL, (uint32_t[]){1, 2}, line, 5),
                     16);
    assert_string_equal(line, "a - ");
    tw_usage_write_line(&it.pack, it.program, "far sky", (uint32_t[]){1, 2}, line, sizeof line);
    assert_contains(line, "a \"far sky\" K0=1");
    tw_usage_write_line(&it.pack, it.program, NULL, (uint32_t[]){1, 2}, line, sizeof line);
    finish(&it);

    // Two files joined, the second saved on Windows.
    build_ok(&it, keys, "",
             tw_format(test_arena(),
                       TW_USAGE_HEADER
                       "%s\xEF\xBB\xBFtilewright-usage 1\r\n# caf\xC3\xA9\r\n\r\na\t-  Q=MID # why",
                       line));
    assert_int_equal(it.program->variants.count, 2);
    assert_found(&it, (uint32_t[]){1, 2});
    assert_found(&it, (uint32_t[]){0, 1});
    uint32_t values[] = {1, 1};
    assert_int_equal(miss(&it, values), TW_PACKED_BY_USAGE);
    assert_contains(it.message, "usage file 'play.usage'");
    assert_int_equal(tw_packed_find_fallback(&it.pack, it.program, values), TW_PACKED_NONE);
    finish(&it);
}

static void a_bad_usage_file_is_located(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint32_t line, column;
    } cases[] = {
        {"", 0, 0},
        {"a - K0=1\n", 1, 1},
        {"tilewright-usage 2\n", 1, 1},
        {TW_USAGE_HEADER "a K0=1\n", 2, 1},
        {TW_USAGE_HEADER "\na - K0\n", 3, 5},
        {TW_USAGE_HEADER "a - K0=", 2, 5},
        {TW_USAGE_HEADER "\"a - K0=1\n", 2, 1},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        subject it;
        assert_false(build(&it, "keywords: {K0: flag}", "", cases[i].text));
        const tw_diagnostic *error = assert_reported(&it.diagnostics, "bad-usage-file");
        assert_int_equal(error->line, cases[i].line);
        assert_int_equal(error->column, cases[i].column);
        finish(&it);
    }
}

static void names_with_one_id_are_refused(void **state) {
    (void)state;
    assert_int_equal(tw_packed_hash("costarring"), tw_packed_hash("liquid"));
    subject it;
    assert_false(build(&it, "keywords: {Q: [costarring, liquid]}", "", NULL));
    assert_reported(&it.diagnostics, "id-collision");
    finish(&it);
    assert_false(
        build(&it, "", "  costarring: {fragment: a.frag}\n  liquid: {fragment: a.frag}\n", NULL));
    assert_reported(&it.diagnostics, "id-collision");
    finish(&it);
}

// Enough of them to take several blocks, decoded out of order.
static void modules_decode_to_what_was_built(void **state) {
    (void)state;
    tw_text source = {test_arena()};
    tw_append(&source, "#version 450\nlayout(location = 0) in vec4 x;\nlayout(location = 0) out "
                       "vec4 color;\nconst float table[] = {");
    for (uint32_t i = 0; i < 2000; i++)
        tw_append(&source, "%u.5 * (A + 8 * B), ", i);
    tw_append(&source, "};\nvoid main() { color = x * table[int(x.y)]; }\n");
    test_write("b.frag", source.data);
    subject it;
    build_ok(
        &it, "",
        "  b: {fragment: b.frag, keywords: {A: [1, 2, 3, 4, 5, 6, 7, 8], B: [0, 1, 2, 3, 4]}}\n",
        NULL);
    assert_true(it.pack.blocks.count > 1);
    tw_packed_decoder decoder = {&it.pack};
    for (uint32_t step = 0; step < it.pack.modules.count; step++) {
        uint32_t i = step * 17 % it.pack.modules.count;
        const tw_module *module = &it.written.build->modules.items[i];
        const uint32_t *words;
        assert_int_equal(tw_packed_decode(&decoder, i, &words), TW_PACKED_OK);
        assert_int_equal(it.pack.modules.items[i].word_count, module->word_count);
        assert_memory_equal(words, module->words, module->word_count * 4);
    }
    tw_packed_decoder_free(&decoder);
    finish(&it);
}

// Sets the feature in the struct as a runtime would, knowing nothing of either.
static void enable(const tw_packed *pack, const char *name, void *features, size_t size) {
    for (uint32_t i = 0; i < pack->requirements.count; i++) {
        const tw_packed_requirement *needed = &pack->requirements.items[i];
        VkBaseOutStructure *start = features;
        if (strcmp(tw_packed_text(pack, needed->name), name) != 0)
            continue;
        assert_int_equal(needed->structure, start->sType);
        assert_in_range(size - sizeof *start - needed->member_count * sizeof(VkBool32), 0, 4);
        ((VkBool32 *)(start + 1))[needed->member] = VK_TRUE;
    }
}

static void requirements_follow_from_the_shaders(void **state) {
    (void)state;
    subject it;
    build_ok(&it, "", "", NULL);
    assert_int_equal(it.pack.requirements.count, 0);
    finish(&it);

    test_write("c.frag",
               "#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require\n"
               "#extension GL_KHR_shader_subgroup_ballot : require\nlayout(binding = 0) buffer B { "
               "uint n; };\n"
               "void main() { n = subgroupBallot(uint8_t(n) * uint8_t(3) > uint8_t(7)).x; }\n");
    build_ok(&it, "", "  c: {fragment: c.frag}\n", NULL);
    VkPhysicalDeviceFeatures2 basic = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    VkPhysicalDeviceShaderFloat16Int8Features small = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES};
    enable(&it.pack, "fragmentStoresAndAtomics", &basic, sizeof basic);
    enable(&it.pack, "shaderInt8", &small, sizeof small);
    assert_true(basic.features.fragmentStoresAndAtomics && small.shaderInt8);
    assert_int_equal(it.pack.summary.items->subgroup_operations,
                     VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT);
    assert_int_equal(it.pack.summary.items->subgroup_stages, VK_SHADER_STAGE_FRAGMENT_BIT);
    finish(&it);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_rules_give_the_right_variant_or_the_right_rule),
        cmocka_unit_test(forty_flags_cut_by_rules_make_a_small_diagram),
        cmocka_unit_test(a_stripped_value_names_its_override_and_falls_back),
        cmocka_unit_test(recorded_usage_keeps_what_was_asked_for),
        cmocka_unit_test(a_bad_usage_file_is_located),
        cmocka_unit_test(names_with_one_id_are_refused),
        cmocka_unit_test(requirements_follow_from_the_shaders),
        cmocka_unit_test(modules_decode_to_what_was_built),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

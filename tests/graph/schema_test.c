// Keeps the JSON Schemas and the manual in step with the reader. python3-jsonschema validates.
#include "tests/graph/reading.h"

#include "graph/platform_keys.h"
#include "graph/read/keys.h"
#include "support/files.h"
#include "support/text.h"
#include "support/yaml.h"

#include <jansson.h>
#include <string.h>

// A definition of a schema, "" for its root, and the reader's keys or words for it.
typedef struct table {
    const char *definition;
    const char *const *words;
} table;

static const table description_tables[] = {
    {"", tw_description_keys},
    {"override", tw_override_keys},
    {"option", tw_option_keys},
    {"budget", tw_budget_keys},
    {"inclusion", tw_inclusion_keys},
    {"group", tw_group_keys},
    {"resource", tw_resource_keys},
    {"sampler", tw_sampler_keys},
    {"pass", tw_pass_keys},
    {"use", tw_use_keys},
    {"entry_point", tw_stage_file_keys},
    {"copy", tw_copy_keys},
    {"draw", tw_draw_keys},
    {"sweep", tw_sweep_keys},
    {"sweep_color", tw_sweep_color_keys},
    {"blend", tw_blend_keys},
    {"state", tw_state_keys},
    {"stencil", tw_stencil_keys},
    {"shader", tw_shader_keys},
    {"keyword", tw_keyword_keys},
    {"shader_budget", tw_shader_budget_keys},
    {"encoding_word", tw_encoding_words},
    {"type_word", tw_type_words},
    {"import_word", tw_import_words},
    {"filter_word", tw_filter_words},
    {"wrap_word", tw_wrap_words},
    {"compare_word", tw_compare_words},
    {"blend_word", tw_blend_words},
    {"blend_factor_word", tw_blend_factor_words},
    {"blend_op_word", tw_blend_op_words},
    {"reduction_word", tw_reduction_words},
    {"level_word", tw_level_words},
    {"rate_map_word", tw_rate_map_words},
    {"cull_word", tw_cull_words},
    {"front_face_word", tw_front_face_words},
    {"stencil_op_word", tw_stencil_op_words},
    {"sort_word", tw_sort_words},
    {"kind_word", tw_kind_words},
    {"stage_word", tw_stage_words},
};
static const table profile_tables[] = {{"", tw_profile_keys},
                                       {"bins", tw_bin_keys},
                                       {"limits", tw_limit_keys},
                                       {"feature_word", tw_feature_words}};

static bool lists(const json_t *definition, const char *word) {
    const json_t *words = json_object_get(definition, "enum");
    for (size_t i = 0; i < json_array_size(words); i++)
        if (!strcmp(json_string_value(json_array_get(words, i)), word))
            return true;
    return json_object_get(json_object_get(definition, "properties"), word);
}

static void check_table(const json_t *definition, table ours, const char *manual) {
    size_t count = 0;
    for (const char *const *word = ours.words; *word; word++) {
        if (!**word)
            continue;
        if (!lists(definition, *word) || !strstr(manual, tw_format(test_arena(), "`%s`", *word)))
            fail_msg("the schema or the manual lacks '%s' of '%s'", *word, ours.definition);
        count++;
        for (const char *const *synonym = tw_synonyms; *synonym; synonym += 2)
            count += !strcmp(synonym[1], *word) && lists(definition, synonym[0]);
    }
    if (count != json_array_size(json_object_get(definition, "enum")) +
                     json_object_size(json_object_get(definition, "properties")))
        fail_msg("the schema's '%s' has more than the reader", ours.definition);
}

static void check_schema(const char *kind, const table *tables, size_t count, const char *pages) {
    const char *manual = test_run_ok("cd \"$SOURCE/docs\"; cat %s", pages).output;
    json_t *root = json_loads(test_run_ok("tilewright schema --for %s", kind).output, 0, NULL);
    const json_t *definitions = json_object_get(root, "definitions");
    for (size_t i = 0; i < count; i++)
        check_table(i ? json_object_get(definitions, tables[i].definition) : root, tables[i],
                    manual);
    const json_t *formats =
        json_array_get(json_object_get(json_object_get(definitions, "format"), "anyOf"), 0);
    assert_int_equal(json_array_size(json_object_get(formats, "enum")), tw_format_count);
    for (uint32_t i = 0; i < tw_format_count; i++)
        assert_true(lists(formats, tw_formats[i].name));
    json_decref(root);
}

static void the_schemas_and_the_manual_have_the_readers_words(void **state) {
    (void)state;
    check_schema("description", description_tables, TW_COUNT(description_tables),
                 "description.md composition.md");
    check_schema("platform", profile_tables, TW_COUNT(profile_tables), "platforms.md");
}

// With the types that an editor gives plain scalars.
static json_t *to_json(const tw_node *node) {
    if (node->kind == TW_NODE_NULL)
        return json_null();
    if (node->kind == TW_NODE_SCALAR) {
        json_t *typed = json_loads(node->text, JSON_DECODE_ANY, NULL);
        return typed ? typed : json_string(node->text);
    }
    json_t *whole = node->kind == TW_NODE_MAP ? json_object() : json_array();
    for (uint32_t i = 0; i < node->entries.count; i++) {
        tw_node_entry entry = node->entries.items[i];
        if (entry.key)
            json_object_set_new(whole, entry.key->text, to_json(entry.value));
        else
            json_array_append_new(whole, to_json(entry.value));
    }
    return whole;
}

// Validates the YAML files that a command lists, of which there must be at least `least`.
static test_result validate(const char *kind, const char *listing, uint32_t least) {
    tw_text arguments = {test_arena()};
    uint32_t count = 0;
    for (const char *line = test_run_ok("%s", listing).output; *line; count++) {
        size_t length = strcspn(line, "\n");
        const char *path = tw_copy(test_arena(), line, length);
        line += length + 1;
        tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
        const tw_node *root =
            tw_yaml_parse(test_arena(), &diagnostics, tw_try_source(test_arena(), path));
        assert_no_errors(&diagnostics);
        const char *copy = tw_format(test_arena(), "%u-%s.json", count, strrchr(path, '/') + 1);
        json_t *json = to_json(root);
        assert_int_equal(json_dump_file(json, test_path(copy), 0), 0);
        json_decref(json);
        tw_append(&arguments, " -i '%s'", copy);
    }
    assert_true(count >= least);
    return test_run("tilewright schema --for %s -o schema.json && PYTHONWARNINGS=ignore jsonschema "
                    "-F '{file_name}: {error.json_path}: {error.message}\n' %s schema.json",
                    kind, arguments.data);
}

static void assert_valid(test_result result) {
    assert_string_equal(result.errors, "");
    assert_int_equal(result.status, 0);
}

static void every_file_of_ours_is_valid(void **state) {
    (void)state;
    save_examples("description", "manual");
    save_examples("composition", "manual");
    assert_valid(validate("description",
                          "grep -rl --include='*.yaml' '^tilewright: 1' \"$PWD/manual\" "
                          "\"$SOURCE/examples\" \"$SOURCE/shaderlib\" \"$SOURCE/tests\" "
                          "\"$SOURCE/bench\"",
                          40));
    save_examples("platforms", "profiles");
    assert_valid(validate("platform",
                          "tilewright platforms desktop -o profiles/printed.yaml; "
                          "find \"$SOURCE/graph/platforms\" \"$PWD/profiles\" -name '*.yaml'",
                          10));
}

static void mistakes_are_invalid(void **state) {
    (void)state;
    static const char *const mistakes[] = {
        "resorces: {}",
        "resources: {a: {channels: 5}}",
        "resources: {a: {format: RGBA8}}",
        "passes: [{color: [a]}]",
        "passes: [{name: p, blend: over}]",
        "passes: [{use: a.yaml, color: [a]}]",
        "overrides: {mobile: {shaders: {lit: {keyword: {}}}}}",
    };
    for (size_t i = 0; i < TW_COUNT(mistakes); i++)
        write_description(tw_format(test_arena(), "wrong/m%zu.yaml", i), mistakes[i]);
    test_result result = validate("description", "find \"$PWD/wrong\" -type f", TW_COUNT(mistakes));
    for (size_t i = 0; i < TW_COUNT(mistakes); i++)
        assert_contains(result.errors, tw_format(test_arena(), "m%zu.yaml.json: $", i));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_schemas_and_the_manual_have_the_readers_words),
        cmocka_unit_test(every_file_of_ours_is_valid),
        cmocka_unit_test(mistakes_are_invalid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

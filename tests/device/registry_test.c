// Every SPIR-V capability and extension in vk.xml is refused, or mapped to what allows it.
#include "pack/feature_structs.h"
#include "pack/needs/registry.h"
#include "tests/testing.h"

#include <jansson.h>
#include <string.h>
#include <vulkan/vulkan_core.h>

static json_t *requirements_of(const char *need) {
    tw_strings needs = {0};
    tw_add_need(test_arena(), &needs, need);
    tw_device_requirements all = tw_resolve_needs(test_arena(), needs);
    json_t *list = json_array();
    for (const tw_device_requirement *at = all.items; at && at < all.items + all.count; at++)
        json_array_append_new(list, json_pack("{ss ss si si si si}", "name", at->name, "extension",
                                              at->extension, "core",
                                              (int)VK_API_VERSION_MINOR(at->core_version),
                                              "structure", (int)at->structure, "member",
                                              (int)at->member, "count", (int)at->member_count));
    return list;
}

static json_t *rows_of(const tw_spirv_need *table) {
    json_t *rows = json_array();
    for (const tw_spirv_need *row = table; row->name; row++) {
        json_t *choices = json_array();
        for (const char *need = row->need; need; need = strchr(need, '|')) {
            need += *need == '|';
            json_array_append_new(choices, requirements_of(need));
        }
        json_array_append_new(rows, json_pack("{ss sI so}", "name", row->name, "number",
                                              (json_int_t)row->number, "choices", choices));
    }
    return rows;
}

static json_t *our_tables(void) {
    json_t *structs = json_array();
#define ADD(structure, count, minor, first, extension, members)                              \
    json_array_append_new(structs, json_pack("{si si si si ss ss}", "structure", structure,  \
                                             "count", count, "minor", minor, "first", first, \
                                             "extension", extension, "members", members));
    TW_FEATURE_STRUCTS(ADD)
    return json_pack("{so so so}", "capabilities", rows_of(tw_capability_needs), "extensions",
                     rows_of(tw_spirv_extension_needs), "structs", structs);
}

static test_result check(json_t *tables) {
    assert_int_equal(json_dump_file(tables, test_path("tables.json"), 0), 0);
    json_decref(tables);
    return test_run("python3 \"$SOURCE/tests/device/check_registry.py\" tables.json '%s' '%s'",
                    TW_VULKAN_REGISTRY, TW_SPIRV_GRAMMAR);
}

static void the_tables_agree_with_the_registry(void **state) {
    (void)state;
    test_result result = check(our_tables());
    if (result.status)
        fail_msg("%s", result.errors);
}

static void a_missing_row_and_a_wrong_one_are_seen(void **state) {
    (void)state;
    json_t *tables = our_tables(), *capabilities = json_object_get(tables, "capabilities");
    json_array_remove(capabilities, 0);
    json_t *row;
    size_t i;
    json_array_foreach(capabilities, i, row) {
        if (!strcmp(json_string_value(json_object_get(row, "name")), "Int8"))
            json_object_set_new(row, "choices", json_pack("[o]", requirements_of("shaderInt16")));
    }
    test_result result = check(tables);
    assert_contains(result.errors, "Matrix is neither mapped nor refused");
    assert_contains(result.errors, "Int8 is not allowed");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tables_agree_with_the_registry),
                                       cmocka_unit_test(a_missing_row_and_a_wrong_one_are_seen)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

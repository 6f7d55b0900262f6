// `report --registers`, `budget: {vgprs}` and the static counts, through the command.
#include "tests/tools/registers/fixture.h"

static const char *const no_radv = "VK_DRIVER_FILES=no_radeon_here.json";
// RADV's compile-only device, in the place of an installed GPU.
static const char *const only_radv = "unset VK_ICD_FILENAMES VK_DRIVER_FILES; "
                                     "VK_LOADER_DRIVERS_SELECT='*radeon*' RADV_FORCE_FAMILY=vega10";

static void each_family_tells_the_ways_apart(void **state) {
    (void)state;
    static const char *const families[] = {"polaris10", "vega10",  "navi10",
                                           "navi21",    "vangogh", "gfx1100"};
    for (size_t i = 0; i < TW_COUNT(families); i++) {
        json_t *json = report("", tw_format(test_arena(), "lit.pack --registers %s", families[i]));
        assert_int_equal(figure(json, 0, "vector_clauses"), 0);
        assert_true(figure(json, 0, "scalar_clauses") > 0);
        assert_true(figure(json, 1, "vector_clauses") > 0);
        assert_in_range(figure(json, 0, "vgprs"), 4, 32);
        assert_in_range(figure(json, 2, "vgprs"), HELD, 2 * HELD);
        assert_true(figure(json, 2, "waves") < figure(json, 0, "waves"));
        assert_true(figure(json, 2, "instructions") > 4 * HELD);
        assert_int_equal(figure(json, 2, "spills"), 0);
        // GCN holds at most 10 waves, and RDNA more.
        assert_int_equal(figure(json, 0, "waves") <= 10, i < 2);
        json_decref(json);
    }
}

static void the_worst_and_each_keywords_share_add_up(void **state) {
    (void)state;
    json_t *json = report("", "lit.pack --registers navi21");
    assert_int_equal(figure(json, 0, "vector_loads"), 0);
    assert_int_equal(figure(json, 1, "vector_loads"), 2);
    assert_int_equal(number_at(json, "registers.vgprs"), figure(json, 2, "vgprs"));
    assert_int_equal(number_at(json, "shaders.lit.registers.waves"), figure(json, 2, "waves"));
    assert_int_equal(number_at(json, "shaders.lit.keywords.WAY.registers.2.added_vgprs"),
                     figure(json, 2, "vgprs") - figure(json, 0, "vgprs"));
    const char *row = tw_format(test_arena(), "WAY=2,fragment,%lld,", figure(json, 2, "vgprs"));
    json_decref(json);
    assert_contains(
        test_run_ok("tilewright report lit.pack --registers navi21 --format csv").output, row);
    assert_contains(test_run_ok("tilewright report lit.pack --registers navi21").output,
                    "Registers on navi21");
}

static void device_asks_the_installed_driver(void **state) {
    (void)state;
    json_t *device = report(only_radv, "lit.pack --registers device");
    json_t *family = report("", "lit.pack --registers vega10");
    assert_true(json_equal(json_object_get(device, "shaders"), json_object_get(family, "shaders")));
    json_decref(device);
    json_decref(family);

    test_result software =
        test_run("TILEWRIGHT_DEVICE=llvmpipe tilewright report lit.pack --registers device");
    assert_int_equal(software.status, 1);
    assert_contains(software.errors, "[no-statistics]");
}

static void a_missing_driver_says_what_to_install(void **state) {
    (void)state;
    test_result result = test_run("%s tilewright report lit.pack --registers navi21", no_radv);
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "[no-amd-compiler]");
    assert_contains(result.errors, "mesa-vulkan-drivers");
    assert_string_equal(result.output, "");
    assert_int_equal(test_run("tilewright report lit.pack --registers navi99").status, 2);

    describe("", "budget: {vgprs: 200}");
    result = test_run("%s tilewright compile lit.yaml -p desktop -o none.pack", no_radv);
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "lit.yaml:7:");
    assert_contains(result.errors, "mesa-vulkan-drivers");
    test_run_ok("%s tilewright compile lit.yaml -p desktop -o none.pack --no-registers", no_radv);
}

static void a_budget_holds_to_the_register(void **state) {
    (void)state;
    json_t *json = report("", "lit.pack --registers navi21");
    json_int_t most = figure(json, 2, "vgprs");
    json_decref(json);
    for (int is_shaders = 0; is_shaders < 2; is_shaders++) {
        const char *budget = tw_format(test_arena(), "budget: {vgprs: %lld}", most - 1);
        describe(is_shaders ? "" : budget, is_shaders ? budget : "");
        test_result over = test_run("tilewright compile lit.yaml -p desktop -o over.pack");
        assert_int_equal(over.status, 1);
        assert_contains(over.errors, is_shaders ? "lit.yaml:7:" : "lit.yaml:2:");
        assert_contains(over.errors,
                        tw_format(test_arena(), "(with WAY=2) takes %lld VGPRs", most));
        assert_contains(over.errors, "[vgpr-budget]");
        test_run_ok("test ! -e over.pack");
    }
    describe("", tw_format(test_arena(), "budget: {vgprs: %lld}", most));
    test_run_ok("tilewright compile lit.yaml -p desktop -o within.pack");
    json = report("", "within.pack --registers navi21");
    assert_int_equal(number_at(json, "shaders.lit.budget.vgprs.used"), most);
    json_decref(json);

    describe("", "budget: {vgprs: 32}");
    assert_contains(
        test_run("tilewright compile lit.yaml -p desktop -o over.pack --registers vega10").errors,
        "on vega10");
}

static void every_kind_of_pass_is_measured(void **state) {
    (void)state;
    test_write("frame.yaml",
               "tilewright: 1\nuse: [<tw/lit.yaml>]\nbudget: {vgprs: 128}\n"
               "resources: {out: {import: present}, albedo: {}, normal: {}, depth: {depth: 24}}\n"
               "passes:\n  - {use: <tw/clusters.yaml>}\n"
               "  - {name: gbuffer, color: [albedo, normal], depth: depth, shaders: [lit]}\n"
               "  - {name: light, read: [albedo, normal, depth], storage_read: [clusters],\n"
               "     color: [out], fullscreen: <tw/deferred.frag>}\n");
    test_run_ok("tilewright compile frame.yaml -p mali-g76 -o frame.pack");
    const char *rows =
        test_run_ok("tilewright report frame.pack --registers navi21 --format csv").output;
    assert_contains(rows, ",vertex,");
    assert_contains(rows, ",compute,");
    assert_contains(rows, "deferred.frag");
}

static void what_a_family_lacks_is_an_error(void **state) {
    (void)state;
    test_write("rays.comp", "#version 460\n#extension GL_EXT_ray_query : require\n"
                            "layout(binding = 0) uniform accelerationStructureEXT world;\n"
                            "void main() { rayQueryEXT query;\n"
                            "  rayQueryInitializeEXT(query, world, 0, 1, vec3(0), 0, vec3(1), 9);\n"
                            "  while (rayQueryProceedEXT(query)); }\n");
    test_write("rays.yaml", "tilewright: 1\nshaders: {rays: {compute: rays.comp}}\n");
    test_run_ok("tilewright compile rays.yaml -p desktop -o rays.pack");
    test_run_ok("tilewright report rays.pack --registers navi21");
    test_result result = test_run("tilewright report rays.pack --registers polaris10");
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "it lacks SPV_KHR_ray_query [cannot-measure]");
}

static void static_counts_need_no_driver(void **state) {
    (void)state;
    test_write("counted.frag",
               "#version 450\n"
               "layout(binding = 0) uniform Scene { vec4 table[8]; int count; };\n"
               "layout(binding = 1) uniform sampler2D map;\n"
               "layout(location = 0) in mediump vec2 uv;\n"
               "layout(location = 0) out vec4 color;\n"
               "void main() {\n"
               "    color = texture(map, uv * uv) + texelFetch(map, ivec2(count), 0);\n"
               "    for (int i = 0; i < count; i++)\n"
               "        color.xy *= table[i].zw;\n"
               "    if (color.x > table[3].x)\n"
               "        discard;\n"
               "}\n");
    test_write("counted.yaml", "tilewright: 1\nshaders: {lit: {fragment: counted.frag}}\n");
    test_run_ok("tilewright compile counted.yaml -p desktop -o counted.pack");
    json_t *json = report(no_radv, "counted.pack");
    static const struct {
        const char *field;
        json_int_t value;
    } expected[] = {{"loops", 1},         {"branches", 2},         {"dynamic_indices", 1},
                    {"texture_reads", 2}, {"float_operations", 8}, {"half_operations", 2},
                    {"half_percent", 25}};
    for (size_t i = 0; i < TW_COUNT(expected); i++)
        assert_int_equal(
            number_at(json, tw_format(test_arena(), "shaders.lit.variant_list.0.counts.fragment.%s",
                                      expected[i].field)),
            expected[i].value);
    json_decref(json);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_family_tells_the_ways_apart),
        cmocka_unit_test(the_worst_and_each_keywords_share_add_up),
        cmocka_unit_test(device_asks_the_installed_driver),
        cmocka_unit_test(a_missing_driver_says_what_to_install),
        cmocka_unit_test(a_budget_holds_to_the_register),
        cmocka_unit_test(every_kind_of_pass_is_measured),
        cmocka_unit_test(what_a_family_lacks_is_an_error),
        cmocka_unit_test(static_counts_need_no_driver),
    };
    return cmocka_run_group_tests(tests, compile_pack, NULL);
}

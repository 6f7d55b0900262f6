// Rate maps in a plan: their sizes, barriers and merging, and that the checker holds plans to them.
#include "compiler/check/check.h"
#include "tests/compiler/plans.h"

#define RESOURCES                                                                                \
    "resources:\n  out: {import: present}\n"                                                     \
    "  a: {rate_map: shading_rate, import: keep}\n  b: {rate_map: shading_rate, import: keep}\n" \
    "  c: {rate_map: density_map, import: keep}\n  d: {rate_map: density_map, import: keep}\n"

static const char *three_passes(const char *first, const char *second, const char *third) {
    return tw_format(test_arena(),
                     RESOURCES
                     "passes:\n  - {name: one, color: out, %s}\n"
                     "  - {name: two, color: out, %s}\n  - {name: three, color: out, %s}\n",
                     first, second, third);
}

static void a_render_pass_has_one_map_of_each_kind(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"shading_rate: a", "", "shading_rate: a", "one two three"},
        {"shading_rate: a", "shading_rate: a", "shading_rate: b", "one two | three"},
        {"density_map: c", "density_map: c, shading_rate: a", "density_map: c", "one two three"},
        {"density_map: c", "", "density_map: c", "one | two | three"},
        {"density_map: c", "density_map: d", "density_map: d", "one | two three"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        const tw_plan *plan =
            plan_for("mali-g76", three_passes(cases[i][0], cases[i][1], cases[i][2]));
        assert_string_equal(steps_of(plan), cases[i][3]);
    }
    const tw_plan *plan = plan_for("mali-g76", three_passes("density_map: c", "", ""));
    assert_contains(step_with(plan, "one")->end_reason, "applies to a whole render pass");
}

static const char written[] =
    "resources:\n  out: {import: present}\n  unseen: {}\n"
    "  rates: {rate_map: shading_rate}\n  idle: {rate_map: shading_rate}\n"
    "  lens: {rate_map: density_map, fallback: 1}\n"
    "passes:\n"
    "  - {name: rate, kind: compute, storage_write: rates, covers: true}\n"
    "  - {name: spare, kind: compute, storage_write: idle, covers: true}\n"
    "  - {name: paint, color: lens}\n"
    "  - {name: culled, color: unseen, shading_rate: idle}\n"
    "  - {name: scene, color: out, shading_rate: rates, density_map: lens}\n";

static void a_map_has_a_texel_for_each_tile(void **state) {
    (void)state;
    const tw_plan *plan = plan_for("desktop", written);
    const tw_plan_resource *rates = resource_named(plan, "rates");
    const tw_plan_resource *lens = resource_named(plan, "lens");
    assert_int_equal(plan->culled.count, 2);
    assert_int_equal(rates->format->format, VK_FORMAT_R8_UINT);
    assert_int_equal(lens->format->format, VK_FORMAT_R8G8_UNORM);
    assert_int_equal(step_with(plan, "scene")->traffic.fetched, 300 * 135 + 75 * 34 * 2);
    assert_true(attachment_in(plan, "paint", "lens")->clear.channels[1] == 1);
    assert_int_equal(barrier_before(plan, "scene", "rates")->after.stages,
                     VK_PIPELINE_STAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR);
    assert_int_equal(barrier_before(plan, "scene", "lens")->new_layout,
                     VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"{import: keep}", "shading_rate: map", "bad-use"},
        {"{import: keep, rate_map: density_map}", "shading_rate: map", "bad-use"},
        {"{import: keep, rate_map: density_map, mips: 2}", "", "key-conflict"},
        {"{rate_map: density_map, size: [4, 4, 4]}", "", "bad-resource"},
        {"{rate_map: density_map}", "density_map: map", "read-before-write"},
        {"{import: keep, rate_map: density_map, size: 0.5}", "density_map: map", "size-mismatch"},
        {"{import: keep, rate_map: density_map, size: [2400, 1080]}", "density_map: map",
         "size-mismatch"},
        {"{import: keep, rate_map: density_map, layers: 2}", "density_map: map", "shape-mismatch"},
        {"{rate_map: density_map, size: a}", "", "bad-size"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        const char *path = test_write(
            "mistake.yaml", tw_format(test_arena(),
                                      "tilewright: 1\n" RESOURCES
                                      "  map: %s\npasses: [{name: one, color: out, %s}]\n",
                                      cases[i][0], cases[i][1]));
        const test_result result = test_run("tilewright compile '%s' -p desktop -o out.pack", path);
        assert_int_equal(result.status, 1);
        assert_contains(result.errors, cases[i][2]);
    }
}

static void a_map_is_not_told_to_take_another_format(void **state) {
    (void)state;
    const char *path =
        test_write("written.yaml", tw_format(test_arena(), "tilewright: 1\n%s", written));
    const test_result result =
        test_run_ok("tilewright compile '%s' -p adreno-640 -o out.pack", path);
    assert_contains(result.errors, "unsure-format");
    assert_contains(result.errors, "draw it in a raster pass");
}

static void a_pass_that_traces_keeps_its_map_last(void **state) {
    (void)state;
    const tw_plan *plan = plan_for(
        "desktop", RESOURCES "  world: {acceleration_structure: top}\n"
                             "  meshes: {acceleration_structure: bottom}\npasses:\n"
                             "  - {name: refit, build: meshes}\n"
                             "  - {name: scene, color: out, trace: world, shading_rate: a}\n");
    assert_non_null(barrier_before(plan, "scene", "meshes"));
    assert_int_equal(step_with(plan, "scene")->passes.items->uses.items[3].kind,
                     TW_USE_SHADING_RATE);
}

static void expect_refused(const tw_program *program, const char *id) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_false(tw_check_plan(&diagnostics, program, program->plans));
    assert_reported(&diagnostics, id);
    tw_diagnostics_free(&diagnostics);
}

static void the_checker_finds_damage(void **state) {
    (void)state;
    const char *maps[] = {"rates", "lens"};
    for (size_t i = 0; i < TW_COUNT(maps); i++) {
        const tw_program *program = try_compile("desktop", TW_SCHEDULE_BEST, written);
        ((tw_command *)barrier_before(program->plans, "scene", maps[i]))->after.stages =
            VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
        expect_refused(program, "plan-hazard");
        program = try_compile("desktop", TW_SCHEDULE_BEST, written);
        ((tw_plan_resource *)resource_named(program->plans, maps[i]))->extent[0]--;
        expect_refused(program, "plan-malformed");
    }
    const char *shared = three_passes("density_map: c", "density_map: c", "density_map: c");
    const tw_program *program = try_compile("mali-g76", TW_SCHEDULE_BEST, shared);
    tw_plan_use *map = &program->plans->steps.items->passes.items[1].uses.items[1];
    program->plans->resources.items[++map->part.resource].usage =
        VK_IMAGE_USAGE_FRAGMENT_DENSITY_MAP_BIT_EXT;
    expect_refused(program, "plan-merging");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_render_pass_has_one_map_of_each_kind),
        cmocka_unit_test(a_map_has_a_texel_for_each_tile),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(a_map_is_not_told_to_take_another_format),
        cmocka_unit_test(a_pass_that_traces_keeps_its_map_last),
        cmocka_unit_test(the_checker_finds_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// How the plan clears one aspect, or storage, and that the checker sees it done wrongly.
#include "compiler/check/check.h"
#include "tests/compiler/plans.h"

#define RESOURCES                                                                             \
    "resources: {out: {import: present}, depth: {depth: 24, stencil: true}, counts: {bytes: " \
    "64}}\n"
#define WORLD "passes:\n  - {name: world, color: out, depth: depth}\n"

static const char apart[] = RESOURCES WORLD
    "  - {name: hands, color: out, depth: depth, clear: depth.depth, merge: false}\n";
static const char merged[] =
    RESOURCES WORLD "  - {name: mask, color: out, depth_test: depth, clear: depth.stencil}\n";
static const char counted[] = RESOURCES
    "passes:\n"
    "  - {name: early, kind: compute, storage_write: counts}\n"
    "  - {name: world, color: out, depth: depth, indirect: counts}\n"
    "  - {name: late, color: out, storage_read: counts, storage_write: counts, clear: counts}\n";

static const tw_program *program;

static tw_step *planned_step(const char *text, const char *pass) {
    program = try_compile("mali-g76", TW_SCHEDULE_BEST, text);
    assert_non_null(program);
    return (tw_step *)step_with(program->plans, pass);
}

static tw_plan_use *last_use(const tw_step *step) {
    const tw_plan_pass *pass = &step->passes.items[step->passes.count - 1];
    return &pass->uses.items[pass->uses.count - 1];
}

static void expect_fault(const char *id) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_false(tw_check_plan(&diagnostics, program, program->plans));
    assert_reported(&diagnostics, id);
    tw_diagnostics_free(&diagnostics);
}

static void a_render_pass_that_starts_with_one_aspect_has_a_load_op_clear_it(void **state) {
    (void)state;
    const tw_step *step = planned_step(apart, "hands");
    assert_int_equal(attachment_in(program->plans, "world", "depth")->store, TW_STORE_STORE);
    assert_int_equal(step->attachments.items[1].load, TW_LOAD_LOAD);
    assert_int_equal(step->attachments.items[1].cleared_aspect, VK_IMAGE_ASPECT_DEPTH_BIT);
    assert_false(last_use(step)->clears);

    step = planned_step(merged, "mask");
    assert_int_equal(step->passes.count, 2);
    assert_int_equal(last_use(step)->cleared_aspect, VK_IMAGE_ASPECT_STENCIL_BIT);
}

static void clearing_every_aspect_needs_no_load(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"true", "[depth.stencil, depth.depth]"},
                                           {"false", "depth.depth"}};
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        const tw_plan *plan = plan_for(
            "mali-g76",
            tw_format(test_arena(),
                      "resources: {out: {import: present}, depth: {depth: 24, stencil: %s}}\n" WORLD
                      "  - {name: hands, color: out, depth: depth, clear: %s, merge: false}\n",
                      cases[i][0], cases[i][1]));
        assert_int_equal(attachment_in(plan, "hands", "depth")->load, TW_LOAD_CLEAR);
    }
}

static void what_a_clear_overwrites_is_culled(void **state) {
    (void)state;
    const tw_plan *plan = plan_for(
        "desktop", "resources: {counts: {bytes: 64, export: true}}\n"
                   "passes: [{name: a, kind: compute, storage_write: counts},\n"
                   "         {name: b, kind: compute, storage_write: counts, clear: true}]");
    assert_string_equal(steps_of(plan), "b");
}

static void the_checker_sees_a_wrong_clear(void **state) {
    (void)state;
    planned_step(apart, "hands")->attachments.items[1].cleared_aspect = 0;
    expect_fault("plan-contents");
    planned_step(apart, "hands")->attachments.items[1].cleared_aspect = VK_IMAGE_ASPECT_STENCIL_BIT;
    expect_fault("plan-contents");
    last_use(planned_step(merged, "mask"))->cleared_aspect = 0;
    expect_fault("plan-contents");
    last_use(planned_step(counted, "late"))->clears = false;
    expect_fault("plan-contents");
    last_use(planned_step(counted, "late"))->after_clear.stages = VK_PIPELINE_STAGE_TRANSFER_BIT;
    expect_fault("plan-hazard");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_render_pass_that_starts_with_one_aspect_has_a_load_op_clear_it),
        cmocka_unit_test(clearing_every_aspect_needs_no_load),
        cmocka_unit_test(what_a_clear_overwrites_is_culled),
        cmocka_unit_test(the_checker_sees_a_wrong_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

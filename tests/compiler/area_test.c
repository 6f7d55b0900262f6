// What areas cost, how they are written, and that the checker sees a render area that is too small.
#include "compiler/check/check.h"
#include "tests/compiler/plans.h"

#define TILE ((uint64_t)512 * 512 * 2)
#define ATLAS "resources: {atlas: {depth: 16, size: [4096, 4096], persistent: true}}\n"
#define SCREEN "resources: {out: {import: present}, depth: {depth: 24}, hdr: {}}\n"

static void expect_area(const tw_plan *plan, const char *pass, tw_rectangle wanted) {
    assert_memory_equal(&step_with(plan, pass)->render_area, &wanted, sizeof wanted);
}

static void a_cleared_tile_costs_its_store(void **state) {
    (void)state;
    const tw_plan *plan =
        plan_for("mali-g76",
                 ATLAS "passes: [{name: a, depth: atlas, area: [512, 0, 512, 512], clear: true}]");
    assert_int_equal(plan->traffic_bytes, TILE);
    assert_int_equal(attachment_in(plan, "a", "atlas")->load, TW_LOAD_CLEAR);
    expect_area(plan, "a", (tw_rectangle){512, 0, 1024, 512});

    plan = plan_for("mali-g76", ATLAS "passes: [{name: a, depth: atlas, area: [0, 0, 512, 512]}]");
    assert_int_equal(plan->traffic_bytes, 2 * TILE);
}

static void passes_merge_in_one_tile_and_not_across_the_atlas(void **state) {
    (void)state;
    const tw_plan *plan = plan_for(
        "mali-g76", ATLAS "passes:\n"
                          "  - {name: a, depth: atlas, area: [0, 0, 512, 512], clear: true}\n"
                          "  - {name: b, depth: atlas, area: [0, 0, 512, 512]}\n"
                          "  - {name: c, depth: atlas, area: [7/8, 7/8, 1/8, 1/8]}\n");
    assert_string_equal(steps_of(plan), "a b | c");
    assert_int_equal(plan->traffic_bytes, 3 * TILE);
}

static void more_tiles_than_a_search_takes_stay_apart(void **state) {
    (void)state;
    const tw_plan *plan = plan_for(
        "mali-g76", ATLAS "passes: [{name: t$i, repeat: {i: 128}, depth: atlas, clear: true,\n"
                          "          area: [$i/128, 0, 1/128, 1/8]}]\n");
    assert_int_equal(plan->traffic_bytes, 8 * TILE);
}

static void tiles_that_are_written_alike_are_expected_to_move_apart(void **state) {
    (void)state;
    const tw_plan *plan = plan_for(
        "mali-g76", ATLAS "passes: [{name: t$i, repeat: {i: 2}, depth: atlas, clear: true,\n"
                          "          area: [0, 0, 512, 512]}]\n");
    assert_string_equal(steps_of(plan), "t0 | t1");
    assert_contains(step_with(plan, "t0")->end_reason, "move them apart");
}

static void a_split_screen_costs_one_screen(void **state) {
    (void)state;
    const tw_plan *plan = plan_for(
        "mali-g76", SCREEN "passes:\n"
                           "  - {name: left, color: out, depth: depth, area: [0, 0, 0.5, 1]}\n"
                           "  - {name: right, color: out, depth: depth, area: [0.5, 0, 0.5, 1]}\n");
    assert_string_equal(steps_of(plan), "left right");
    assert_int_equal(plan->traffic_bytes, FULL_IMAGE);
}

static const char *const inset =
    SCREEN "passes:\n"
           "  - {name: scene, color: hdr, merge: false, area: [0, 0, 1/2, 1/2]}\n"
           "  - {name: back, color: out, covers: true, merge: false}\n"
           "  - {name: inset, read: hdr, color: out, depth: depth, covers: true,\n"
           "     area: [0, 0, 1/2, 1/2]}\n";

static void only_a_stored_first_use_needs_the_whole_image(void **state) {
    (void)state;
    const tw_plan *plan = plan_for("mali-g76", inset);
    expect_area(plan, "scene", (tw_rectangle){0, 0, 2400, 1080});
    assert_contains(step_with(plan, "scene")->area_reason, "all of 'hdr'");
    expect_area(plan, "inset", (tw_rectangle){0, 0, 1200, 540});
    const tw_traffic *traffic = &step_with(plan, "inset")->traffic;
    assert_int_equal(traffic->loaded, 0);
    assert_int_equal(traffic->fetched, FULL_IMAGE / 4);
    assert_int_equal(traffic->stored, FULL_IMAGE / 4);
}

static void whole_numbers_are_pixels(void **state) {
    (void)state;
    static const struct {
        const char *area;
        tw_rectangle wanted;
    } cases[] = {
        {"[0, 0, 1, 1]", {0, 0, 1, 1}},
        {"[8.0, 0, 2.0, 4]", {8, 0, 10, 4}},
        {"[0, 0, 0.5, 1]", {0, 0, 2048, 4096}},
        {"[0/1, 0, 1, 1]", {0, 0, 4096, 4096}},
        {"[1/3, 0, 1/3, 1]", {1365, 0, 2731, 4096}},
        {"full", {0, 0, 4096, 4096}},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++)
        expect_area(
            plan_for("desktop",
                     tw_format(test_arena(), ATLAS "passes: [{name: a, depth: atlas, area: %s}]",
                               cases[i].area)),
            "a", cases[i].wanted);
}

static void a_pixel_that_looks_like_the_whole_gets_a_warning(void **state) {
    (void)state;
    diagnostic_for("desktop", "one-pixel-area",
                   ATLAS "passes: [{name: a, depth: atlas, area: [0, 0, 1.0, 1.0]}]");
    diagnostic_for("desktop", "one-pixel-area",
                   ATLAS "passes: [{name: a, depth: atlas, area: [0, 0, 1, 1.0]}]");
}

static const tw_program *program;

static tw_step *planned_step(const char *pass) {
    program = try_compile("mali-g76", TW_SCHEDULE_BEST, inset);
    assert_non_null(program);
    return (tw_step *)step_with(program->plans, pass);
}

static void expect_fault(const char *text) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_false(tw_check_plan(&diagnostics, program, program->plans));
    assert_contains(assert_reported(&diagnostics, "plan-contents")->text, text);
    tw_diagnostics_free(&diagnostics);
}

static void the_checker_sees_what_a_render_area_would_lose(void **state) {
    (void)state;
    planned_step("inset")->render_area.right--;
    expect_fault("draws outside the render area");
    planned_step("inset")->render_area.right++;
    expect_fault("isn't replaced in all of the render area");
    planned_step("scene")->render_area.right--;
    expect_fault("undefined outside the render area");
    planned_step("inset")->attachments.items[0].within_area = false;
    expect_fault("'out' holds undefined contents");
    planned_step("scene")->attachments.items[0].clear.owner = "out";
    expect_fault("'hdr' holds undefined contents");
}

static void the_checker_sees_a_pass_that_cannot_take_an_area(void **state) {
    (void)state;
    program =
        try_compile("mali-g76", TW_SCHEDULE_BEST,
                    SCREEN "passes: [{name: a, color: out}, {name: b, color: out, covers: true}]");
    tw_plan_pass *pass = step_with(program->plans, "b")->passes.items;
    assert_false(pass->takes_area);
    pass->takes_area = true;
    expect_fault("without what 'a' wrote");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cleared_tile_costs_its_store),
        cmocka_unit_test(passes_merge_in_one_tile_and_not_across_the_atlas),
        cmocka_unit_test(more_tiles_than_a_search_takes_stay_apart),
        cmocka_unit_test(tiles_that_are_written_alike_are_expected_to_move_apart),
        cmocka_unit_test(a_split_screen_costs_one_screen),
        cmocka_unit_test(only_a_stored_first_use_needs_the_whole_image),
        cmocka_unit_test(whole_numbers_are_pixels),
        cmocka_unit_test(a_pixel_that_looks_like_the_whole_gets_a_warning),
        cmocka_unit_test(the_checker_sees_what_a_render_area_would_lose),
        cmocka_unit_test(the_checker_sees_a_pass_that_cannot_take_an_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

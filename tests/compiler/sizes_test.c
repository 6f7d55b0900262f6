// Rounded sizes, buffers that follow an extent, and the traffic that a buffer states.
#include "tests/compiler/plans.h"

#define KEPT "export: true"

static void expect_extent(const tw_plan *plan, const char *name, uint32_t width, uint32_t height) {
    assert_int_equal(resource_named(plan, name)->extent[0], width);
    assert_int_equal(resource_named(plan, name)->extent[1], height);
}

static void what_names_or_inherits_a_rounded_size_follows_it(void **state) {
    (void)state;
    const tw_plan *plan =
        plan_for("desktop", "scales: {scene: [0.5]}\n"
                            "resources:\n"
                            "  down: {size: scene, round: pow2_down, mips: 2, " KEPT "}\n"
                            "  up: {round: pow2, " KEPT "}\n"
                            "  third: {size: down / 3, " KEPT "}\n"
                            "  again: {size: third, round: 100, " KEPT "}\n"
                            "  fixed: {size: [100, 64], round: pow2, " KEPT "}\n"
                            "  beside: {depth: 16}\n"
                            "passes: [{name: a, color: down.mip1, depth: beside}]\n");
    expect_extent(plan, "down", 1024, 512);
    expect_extent(plan, "up", 4096, 2048);
    expect_extent(plan, "third", 342, 171);
    expect_extent(plan, "again", 400, 200);
    expect_extent(plan, "fixed", 128, 64);
    expect_extent(plan, "beside", 512, 256);
}

// 2400x1080 is a multiple of 8, but another window's extent is not.
static void sizes_that_agree_only_at_the_planned_extent_do_not_match(void **state) {
    (void)state;
    const char *const others[] = {"round: 8", "import: keep, resizable: true"};
    const char *const texts[] = {"rounded up to a multiple of 8", "the size given for 'other'"};
    for (size_t i = 0; i < TW_COUNT(others); i++)
        assert_contains(
            diagnostic_for("desktop", "size-mismatch",
                           tw_format(test_arena(),
                                     "resources: {out: {import: present}, other: {%s}}\n"
                                     "passes: [{name: a, color: [out, other]}]",
                                     others[i]))
                ->text,
            texts[i]);
}

static void a_buffer_has_its_bytes_for_each_tile(void **state) {
    (void)state;
    const tw_plan *plan = plan_for(
        "desktop", "scales: {scene: [0.5]}\n"
                   "resources:\n"
                   "  lists: {bytes: 256, per: 16, size: scene, header_bytes: 16, " KEPT "}\n"
                   "  heads: {bytes: 4, per: pixel, " KEPT "}\n"
                   "  cells: {bytes: 4, per: [8, 4], size: [20, 20, 3], " KEPT "}\n"
                   "passes: [{name: a, kind: compute, storage_write: [lists, heads, cells]}]\n");
    assert_int_equal(resource_named(plan, "lists")->bytes, 16 + 256 * 75 * 34);
    assert_int_equal(resource_named(plan, "heads")->bytes, FULL_IMAGE);
    assert_int_equal(resource_named(plan, "cells")->bytes, 4 * 3 * 5 * 3);
}

static void a_copy_needs_one_size_unless_the_application_gives_it(void **state) {
    (void)state;
    const char *frame = "resources: {from: {bytes: 4, %s}, to: {bytes: 4, " KEPT "}}\n"
                        "passes: [{name: a, kind: compute, storage_write: from, covers: true},\n"
                        "         {name: b, copy: {from: from, to: to}}]\n";
    diagnostic_for("desktop", "bad-copy", tw_format(test_arena(), frame, "per: pixel"));
    assert_string_equal(
        steps_of(plan_for("desktop", tw_format(test_arena(), frame, "resizable: true"))), "a | b");
}

static void a_use_costs_the_traffic_that_is_stated(void **state) {
    (void)state;
    const tw_plan *plan = plan_for(
        "desktop", "resources:\n"
                   "  pool: {bytes: 256MiB, import: keep, traffic: 4096}\n"
                   "  twin: {bytes: 256MiB, " KEPT "}\n"
                   "passes:\n"
                   "  - {name: a, kind: compute, keep: true, storage_read: pool}\n"
                   "  - {name: b, kind: compute, storage_read: [{resource: pool, traffic: 0}],\n"
                   "     storage_write: [{resource: pool, traffic: 64}]}\n"
                   "  - {name: c, copy: {from: pool, to: twin}}\n");
    assert_int_equal(step_with(plan, "a")->traffic.storage, 4096);
    assert_int_equal(step_with(plan, "b")->traffic.storage, 64);
    assert_int_equal(step_with(plan, "c")->traffic.copied, 512 << 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_names_or_inherits_a_rounded_size_follows_it),
        cmocka_unit_test(sizes_that_agree_only_at_the_planned_extent_do_not_match),
        cmocka_unit_test(a_buffer_has_its_bytes_for_each_tile),
        cmocka_unit_test(a_copy_needs_one_size_unless_the_application_gives_it),
        cmocka_unit_test(a_use_costs_the_traffic_that_is_stated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

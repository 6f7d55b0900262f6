// Order and merging.
#include "support/text.h"
#include "tests/compiler/plans.h"

#define TILER "extends: mali-g76\ntile_bits: 256\nstore_op_none: true\n"

static const char *reference(const char *name) {
    return test_read(tw_format(test_arena(), TW_SOURCE_DIR "/tests/frames/%s.yaml", name), NULL);
}

static void the_reference_frames_reach_their_optimum(void **state) {
    (void)state;
    static const struct {
        const char *name, *platform;
        uint64_t bytes;
    } frames[] = {
        {"small_deferred", TILER, 14562304},
        {"scaled_forward", TILER, 65230504},
        {"reflective_water", TILER, 94537216},
        {"large_deferred", TILER, 143982528},
        {"large_deferred", "extends: mali-g76\ntile_bits: 128\nstore_op_none: true\n", 216558528},
    };
    for (size_t i = 0; i < TW_COUNT(frames); i++) {
        const tw_plan *plan = plan_for(frames[i].platform, reference(frames[i].name));
        assert_int_equal(plan->traffic_bytes, frames[i].bytes);
        assert_true(plan->proven);
    }
}

static int tenths_of_mib(tw_schedule schedule, const char *text) {
    return (int)((try_compile(TILER, schedule, text)->plans->traffic_bytes * 10 + (1 << 19)) >> 20);
}

static void the_reference_frames_have_their_traffic_unmerged_and_as_written(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int unmerged, declared;
    } frames[] = {{"small_deferred", 1424, 732},
                  {"scaled_forward", 1821, 789},
                  {"reflective_water", 2261, 1198},
                  {"large_deferred", 2955, 2362}};
    for (size_t i = 0; i < TW_COUNT(frames); i++) {
        const char *unmerged = test_run_ok("sed 's/- {name:/- {merge: false, name:/' "
                                           "\"$SOURCE/tests/frames/%s.yaml\"",
                                           frames[i].name)
                                   .output;
        assert_int_equal(tenths_of_mib(TW_SCHEDULE_BEST, unmerged), frames[i].unmerged);
        assert_int_equal(tenths_of_mib(TW_SCHEDULE_DECLARED, reference(frames[i].name)),
                         frames[i].declared);
    }
}

static void each_schedule_orders_the_deferred_frame_its_own_way(void **state) {
    (void)state;
    const char *expected[] = {
        [TW_SCHEDULE_BEST] = "shadow | gbuffer lighting transparent tonemap ui",
        [TW_SCHEDULE_DECLARED] = "gbuffer | shadow | lighting transparent tonemap ui",
        [TW_SCHEDULE_NAIVE] = "gbuffer | shadow | lighting | transparent | tonemap | ui",
    };
    for (tw_schedule schedule = TW_SCHEDULE_BEST; schedule <= TW_SCHEDULE_NAIVE; schedule++)
        assert_string_equal(
            steps_of(try_compile(TILER, schedule, reference("small_deferred"))->plans),
            expected[schedule]);
}

static void the_desktop_never_merges_across_a_read(void **state) {
    (void)state;
    assert_string_equal(steps_of(plan_for("desktop", reference("small_deferred"))),
                        "gbuffer | shadow | lighting transparent | tonemap ui");
}

static void a_tie_goes_to_less_memory(void **state) {
    (void)state;
    const tw_plan *plan =
        plan_for(TILER, "resources:\n"
                        "  out: {import: present}\n"
                        "  a: {size: 0.5}\n"
                        "  b: {size: 0.5}\n"
                        "  small_a: {size: [8, 8]}\n"
                        "  small_b: {size: [16, 16]}\n"
                        "passes:\n"
                        "  - {name: a, color: a}\n"
                        "  - {name: b, color: b}\n"
                        "  - {name: shrink_a, sample: a, color: small_a}\n"
                        "  - {name: shrink_b, sample: b, color: small_b}\n"
                        "  - {name: out, sample: [small_a, small_b], color: out}\n");
    assert_string_equal(steps_of(plan), "a | shrink_a | b | shrink_b | out");
    assert_true(plan->memory_bytes < FULL_IMAGE / 2);
}

static void a_full_tie_keeps_the_order_written(void **state) {
    (void)state;
    assert_string_equal(
        steps_of(plan_for(
            TILER, "resources:\n"
                   "  c: {size: [8, 8], export: true}\n"
                   "  b: {size: [4, 4], export: true}\n"
                   "  a: {size: [2, 2], export: true}\n"
                   "passes: [{name: b, color: b}, {name: c, color: c}, {name: a, color: a}]\n")),
        "b | c | a");
}

static void sizes_that_agree_at_one_extent_only_do_not_merge(void **state) {
    (void)state;
    assert_string_equal(
        steps_of(plan_for(
            TILER,
            "resources: {out: {import: present}, fixed: {size: [2400, 1080], export: true}}\n"
            "passes: [{name: a, color: out}, {name: b, color: fixed}]\n")),
        "a | b");
}

static void merge_false_splits_a_render_pass_and_says_so(void **state) {
    (void)state;
    const tw_plan *plan = plan_for(
        TILER, "resources: {out: {import: present}}\n"
               "passes: [{name: scene, color: out}, {name: ui, color: out, merge: false}]\n");
    assert_string_equal(steps_of(plan), "scene | ui");
    assert_int_equal(attachment_in(plan, "ui", "out")->load, TW_LOAD_LOAD);
    assert_contains(step_with(plan, "scene")->end_reason, "'ui' has `merge: false`");
}

// A source, passes that all hang off it, and with `sink` one that takes them all.
static const char *fan(int middles, const char *use, bool sink) {
    tw_text text = {test_arena()};
    tw_append(&text, "resources:\n  out: {import: present}\n  source: {depth: 24}\n");
    for (int i = 0; i < middles; i++)
        tw_append(&text, "  m%d: {export: %s}\n", i, sink ? "false" : "true");
    tw_append(&text, "passes:\n  - {name: source, depth: source}\n");
    for (int i = 0; i < middles; i++)
        tw_append(&text, "  - {name: m%d, %s: source, color: m%d}\n", i, use, i);
    tw_append(&text, "  - {name: out, color: out, sample: [");
    for (int i = 0; sink && i < middles; i++)
        tw_append(&text, "m%d, ", i);
    tw_append(&text, "]}\n");
    return text.data;
}

static void wide_frames_of_24_passes_are_proven(void **state) {
    (void)state;
    const tw_plan *plan = plan_for(TILER, fan(22, "sample", true));
    assert_true(plan->proven);
    assert_int_equal(plan->traffic_bytes, (1 + 22 * 3 + 1) * FULL_IMAGE);

    // Eight fit on a tile, so depth is stored once and loaded twice.
    plan = plan_for(TILER, fan(22, "depth_test", false));
    assert_true(plan->proven);
    assert_int_equal(plan->traffic_bytes, (22 + 1 + 3) * FULL_IMAGE);
}

static void frames_past_64_passes_are_not_called_proven(void **state) {
    (void)state;
    const tw_plan *plan = plan_for(TILER, fan(62, "depth_test", false));
    assert_true(plan->proven);
    assert_int_equal(plan->traffic_bytes, (62 + 1 + 8) * FULL_IMAGE);
    assert_false(plan_for(TILER, fan(63, "depth_test", false))->proven);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_frames_reach_their_optimum),
        cmocka_unit_test(the_reference_frames_have_their_traffic_unmerged_and_as_written),
        cmocka_unit_test(each_schedule_orders_the_deferred_frame_its_own_way),
        cmocka_unit_test(the_desktop_never_merges_across_a_read),
        cmocka_unit_test(a_tie_goes_to_less_memory),
        cmocka_unit_test(a_full_tie_keeps_the_order_written),
        cmocka_unit_test(sizes_that_agree_at_one_extent_only_do_not_merge),
        cmocka_unit_test(merge_false_splits_a_render_pass_and_says_so),
        cmocka_unit_test(wide_frames_of_24_passes_are_proven),
        cmocka_unit_test(frames_past_64_passes_are_not_called_proven),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What the compiler makes of `queue: async`, and whether the plan checker sees damage to it.
#include "compiler/check/check.h"
#include "tests/compiler/plans.h"
#include "tests/queues/frames.h"

#include <string.h>

static const tw_program *compile_seed(uint32_t seed, bool async) {
    const tw_program *program = try_compile(seed % 2 ? "desktop" : "mali-g76", TW_SCHEDULE_BEST,
                                            random_async_frame(seed, async));
    assert_no_errors(&reported);
    return program;
}

static bool is_refused(const tw_program *program, const char *id) {
    tw_diagnostics_free(&reported);
    return !tw_check_plan(&reported, program, program->plans) && assert_reported(&reported, id);
}

static void overlap_costs_no_traffic_and_splits_nothing(void **state) {
    (void)state;
    const test_seeds seeds = test_seed_range(30);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        const tw_plan *plain = compile_seed(seed, false)->plans;
        const tw_plan *async = compile_seed(seed, true)->plans;
        assert_int_equal(async->traffic_bytes, plain->traffic_bytes);
        assert_int_equal(async->steps.count, plain->steps.count);
        assert_int_equal(plain->lanes->submission_count, 0);
    }
}

// So no wait is there in vain.
static uint32_t drop_each_wait(const tw_program *program, const tw_lanes *lanes) {
    uint32_t tried = 0;
    for (uint32_t i = 0; i < lanes->submission_count; i++) {
        tw_lane_submission *each = &lanes->submissions[i];
        const uint32_t needed = each->waits_for;
        if (needed == TW_LANE_NONE)
            continue;
        each->waits_for = TW_LANE_NONE;
        assert_true(is_refused(program, "plan-hazard"));
        each->waits_for = needed;
        tried++;
    }
    return tried;
}

static uint32_t damage_each_transfer(const tw_program *program, tw_lanes *lanes) {
    for (uint32_t i = 0; i < lanes->transfer_count; i++) {
        const tw_lane_transfer sound = lanes->transfers[i];
        lanes->transfers[i].layout = VK_IMAGE_LAYOUT_PREINITIALIZED;
        assert_true(is_refused(program, "plan-hazard"));
        lanes->transfers[i] = lanes->transfers[--lanes->transfer_count];
        assert_true(is_refused(program, "plan-hazard"));
        lanes->transfer_count++;
        lanes->transfers[i] = sound;
    }
    return lanes->transfer_count;
}

static void the_checker_misses_any_wait_or_transfer(void **state) {
    (void)state;
    const test_seeds seeds = test_seed_range(30);
    uint32_t waits = 0, transfers = 0;
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        const tw_program *program = compile_seed(seed, true);
        tw_lanes *lanes = &program->plans->lanes[seed / 2 % 2];
        waits += drop_each_wait(program, lanes);
        transfers += damage_each_transfer(program, lanes);
        assert_true(tw_check_plan(&reported, program, program->plans));
    }
    assert_true(waits > 2 * (seeds.end - seeds.first) && transfers > seeds.end - seeds.first);
}

static const tw_program *compile_example(tw_schedule schedule) {
    return try_compile("desktop", schedule,
                       test_read(TW_SOURCE_DIR "/tests/queues/data/overlap.yaml", NULL));
}

static void async_work_moves_ahead_of_what_it_can_overlap(void **state) {
    (void)state;
    assert_string_equal(steps_of(compile_example(TW_SCHEDULE_BEST)->plans),
                        "prepass | occlude | blur | shadows | cull | light | measure | tonemap");
    assert_string_equal(steps_of(compile_example(TW_SCHEDULE_DECLARED)->plans),
                        "shadows | prepass | occlude | blur | cull | light | measure | tonemap");
}

static void memory_is_not_shared_with_the_other_queue(void **state) {
    (void)state;
    const tw_program *program = compile_example(TW_SCHEDULE_BEST);
    tw_plan_resource *occlusion = (tw_plan_resource *)resource_named(program->plans, "occlusion");
    assert_int_equal(occlusion->last_step, 4);
    occlusion->last_step = 2; // as on one queue
    assert_true(is_refused(program, "plan-hazard"));
    assert_contains(reported.list.items->text, "may take memory");
}

static void the_budget_counts_the_memory_that_overlap_takes(void **state) {
    (void)state;
    const char *frame =
        "budget: {memory: 20MiB}\nscales: {scene: [1, 0.5]}\nresources:\n"
        "  screen: {import: present}\n  a: {size: scene}\n  b: {size: scene}\n"
        "  c: {size: scene}\npasses:\n"
        "  - {name: one, kind: compute, queue: %s, storage_write: [a]}\n"
        "  - {name: two, kind: compute, queue: %s, sample: [a], storage_write: [b]}\n"
        "  - {name: draw, color: [c]}\n"
        "  - {name: show, sample: [b, c], color: [screen]}\n";
    for (uint32_t async = 0; async < 2; async++) {
        const char *queue = async ? "async" : "main";
        char text[512];
        snprintf(text, sizeof text, frame, queue, queue);
        const tw_program *program = try_compile("desktop", TW_SCHEDULE_BEST, text);
        assert_no_errors(&reported);
        assert_int_equal(program->scales->denominator / program->scales->numerator, 1 + async);
    }
}

static void an_image_that_both_queues_read_is_not_transferred(void **state) {
    (void)state;
    const tw_program *program = compile_example(TW_SCHEDULE_BEST);
    const tw_plan *plan = program->plans;
    const tw_lanes *lanes = plan->lanes;
    assert_int_equal(lanes->transfer_count, 1);
    assert_string_equal(plan->resources.items[lanes->transfers->part.resource].name, "blurred");
    lanes->resources[resource_named(plan, "depth") - plan->resources.items].concurrent = false;
    assert_true(is_refused(program, "plan-hazard"));
}

#define RESOURCES                                                                              \
    "resources:\n  screen: {import: present, format: R8G8B8A8_UNORM}\n  shadow: {depth: 16}\n" \
    "  counts: {bytes: 64}\n  layers: {depth: 16, layers: 2, size: [8, 8]}\npasses:\n"

static tw_lane_verdict verdict_of(const tw_plan *plan) {
    return plan->lanes->steps[step_with(plan, "work") - plan->steps.items].verdict;
}

static void some_passes_stay_on_the_main_queue(void **state) {
    (void)state;
    const tw_plan *plan =
        plan_for("desktop", RESOURCES
                 "  - {name: shadows, depth: shadow, keep: true}\n"
                 "  - {name: work, kind: compute, queue: async, storage_write: [screen]}\n");
    assert_int_equal(verdict_of(plan), TW_LANE_USES_SCREEN);
    plan = plan_for("desktop", RESOURCES
                    "  - {name: work, kind: compute, queue: async, storage_write: [counts]}\n"
                    "  - {name: scene, indirect: [counts], color: [screen]}\n");
    assert_int_equal(verdict_of(plan), TW_LANE_OVERLAPS_NOTHING);
    assert_int_equal(plan->lanes->submission_count, 0);
}

static void the_main_queue_clears_depth_for_the_other(void **state) {
    (void)state;
    const tw_program *program = try_compile(
        "desktop", TW_SCHEDULE_BEST,
        RESOURCES
        "  - {name: first, depth: layers.layer0}\n  - {name: shadows, depth: shadow}\n"
        "  - {name: work, kind: compute, queue: async, sample: [layers], storage_write: [counts]}\n"
        "  - {name: scene, sample: [shadow], indirect: [counts], color: [screen]}\n");
    assert_no_errors(&reported);
    const tw_plan *plan = program->plans;
    const tw_step *work = step_with(plan, "work");
    assert_int_equal(verdict_of(plan), TW_LANE_GRANTED);
    const tw_commands *commands = &work->synchronization->commands;
    bool *early = (bool *)plan->lanes->steps[work - plan->steps.items].early;
    memset(early, 0, commands->count * sizeof *early);
    assert_true(is_refused(program, "plan-malformed"));
    assert_contains(reported.list.items->text, "writes depth");
}

static void only_a_compute_pass_may_be_async(void **state) {
    (void)state;
    static const char *const faults[][2] = {{"async", "not-compute"}, {"asink", "unknown-word"}};
    for (size_t i = 0; i < TW_COUNT(faults); i++) {
        test_write("bad.yaml", tw_format(test_arena(),
                                         "tilewright: 1\n" RESOURCES
                                         "  - {name: scene, color: [screen], queue: %s}\n",
                                         faults[i][0]));
        const test_result result = test_run("tilewright explain bad.yaml -p desktop");
        assert_int_equal(result.status, 1);
        assert_contains(result.errors, faults[i][1]);
        assert_contains(result.errors, "bad.yaml:8:43");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlap_costs_no_traffic_and_splits_nothing),
        cmocka_unit_test(the_checker_misses_any_wait_or_transfer),
        cmocka_unit_test(async_work_moves_ahead_of_what_it_can_overlap),
        cmocka_unit_test(memory_is_not_shared_with_the_other_queue),
        cmocka_unit_test(the_budget_counts_the_memory_that_overlap_takes),
        cmocka_unit_test(an_image_that_both_queues_read_is_not_transferred),
        cmocka_unit_test(some_passes_stay_on_the_main_queue),
        cmocka_unit_test(the_main_queue_clears_depth_for_the_other),
        cmocka_unit_test(only_a_compute_pass_may_be_async),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The runtime on a device with two queues.
#include "tests/queues/frames.h"
#include "tests/queues/game.h"
#include "tests/runtime/fake.h"

static const char *const platforms[] = {"desktop", "mali-g76", "adreno-640"};

static void expect_no_fault(uint32_t seed) {
    const char *fault = game_stop();
    if (fault)
        fail_msg("seed %u: %s\n%s", seed, fault, random_async_frame(seed, true));
}

static void compile_seed(uint32_t seed, bool in_pieces) {
    const tw_schedule schedule = seed % 5 < 3 ? TW_SCHEDULE_BEST : (tw_schedule)(seed % 5 - 2);
    game_compile(random_async_frame(seed, true), platforms[seed % TW_COUNT(platforms)], schedule,
                 in_pieces);
}

static void change_something(uint64_t *seed) {
    switch (test_random(seed, 10)) {
    case 0:
        assert_ok(tw_graph_set_option(game.graph, tw_id(test_random(seed, 2) ? "o0" : "o1"),
                                      test_random(seed, 2)));
        break;
    case 1:
        game_resize((VkExtent2D){32 + test_random(seed, 32), 32}, test_random(seed, 2));
        break;
    case 2:
        assert_ok(
            tw_graph_set_scale(game.graph, tw_id("scene"), test_random(seed, 2) ? 0.5f : 0.75f));
        break;
    case 3:
        assert_ok(tw_graph_set_turns(game.graph, tw_id("n"), test_random(seed, 3)));
        break;
    case 4:
    case 5: {
        const char *name =
            tw_format(test_arena(), "p%u", 3 * test_random(seed, RANDOM_PASSES / 3) + 2);
        assert_ok(tw_graph_skip_pass(game.graph, tw_id(name), test_random(seed, 2)));
        break;
    }
    default:
        break;
    }
}

static void random_frames_have_no_hazard_in_any_order(void **state) {
    (void)state;
    static const uint32_t flags[] = {0, TW_GRAPH_TIMESTAMPS | TW_GRAPH_LABELS, TW_GRAPH_POISON};
    const test_seeds seeds = test_seed_range(40);
    uint32_t async_passes = 0, transfers = 0;
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        compile_seed(seed, seed % 4 == 3);
        for (uint32_t run = 0; run < 3; run++) {
            uint64_t numbers = 3 * seed + run;
            game_start((game_options){(seed + run) % 3 ? COMPUTE_FAMILY : MAIN_FAMILY,
                                      TW_BACKEND_RENDER_PASS + test_random(&numbers, 2), flags[run],
                                      1 + test_random(&numbers, 3), numbers});
            for (uint32_t frame = 0; frame < 20; frame++) {
                game_frame(test_random(&numbers, 10) == 0);
                change_something(&numbers);
            }
            expect_no_fault(seed);
            async_passes += game.async_passes;
            transfers += two.transfers;
        }
    }
    assert_true(async_passes > 60 * (seeds.end - seeds.first));
    assert_true(transfers > 30 * (seeds.end - seeds.first));
}

static const char *play_without_wait(uint32_t submission, uint64_t seed) {
    game_start((game_options){COMPUTE_FAMILY, .seed = seed, .dropped_wait = submission});
    for (uint32_t frame = 0; frame < 3; frame++)
        game_frame(false);
    return game_stop();
}

// So no wait is there in vain, either.
static void the_device_misses_any_wait_that_is_left_out(void **state) {
    (void)state;
    const test_seeds seeds = test_seed_range(20);
    uint32_t tried = 0;
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        compile_seed(seed, false);
        game_start((game_options){COMPUTE_FAMILY});
        game_begin_frame();
        tw_indices waiting = {0};
        for (uint32_t i = 0; i < game.frame->submission_count; i++) {
            tw_submission_info info = {sizeof info};
            assert_ok(tw_graph_submission(game.graph, i, &info));
            if (info.wait_value)
                *TW_PUSH(test_arena(), &waiting) = i;
        }
        expect_no_fault(seed);
        TW_EACH (const uint32_t, index, waiting)
            if (!play_without_wait(*index, seed))
                fail_msg("seed %u needs no wait in submission %u\n%s", seed, *index,
                         random_async_frame(seed, true));
        tried += waiting.count;
    }
    assert_true(tried > 2 * (seeds.end - seeds.first));
}

static void expect_submission(uint32_t index, const tw_lane_submission *proved, uint64_t base) {
    tw_submission_info info = {sizeof info};
    assert_ok(tw_graph_submission(game.graph, index, &info));
    assert_int_equal(info.queue, proved->lane);
    assert_int_equal(info.wait_value,
                     proved->waits_for == TW_LANE_NONE ? 0 : base + proved->waits_for + 1);
    assert_int_equal(info.signal_value, proved->signals ? base + index + 1 : 0);
    uint32_t count = 0;
    for (uint32_t i = 0; i < proved->job_count; i++)
        if (proved->jobs[i].kind == TW_JOB_STEP)
            assert_int_equal(info.steps[count++], proved->jobs[i].step);
    assert_int_equal(info.step_count, count);
}

static void the_runtime_submits_what_the_compiler_proved(void **state) {
    (void)state;
    const test_seeds seeds = test_seed_range(20);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        compile_seed(seed, false);
        const bool dynamic = seed % 2;
        game_start((game_options){COMPUTE_FAMILY, TW_BACKEND_RENDER_PASS + dynamic});
        game_begin_frame();
        const tw_lanes *lanes = &game.program->plans->lanes[!dynamic];
        assert_int_equal(game.frame->submission_count,
                         lanes->submission_count ? lanes->submission_count : 1);
        for (uint32_t i = 0; i < lanes->submission_count; i++)
            expect_submission(i, &lanes->submissions[i], 1000);
        expect_no_fault(seed);
    }
}

static void compile_example(bool in_pieces) {
    game_compile(test_read(TW_SOURCE_DIR "/tests/queues/data/overlap.yaml", NULL), "desktop",
                 TW_SCHEDULE_BEST, in_pieces);
}

// As "prepass | async: occlude blur".
static const char *submissions_text(void) {
    tw_text text = {test_arena()};
    for (uint32_t i = 0; i < game.frame->submission_count; i++) {
        tw_submission_info info = {sizeof info};
        assert_ok(tw_graph_submission(game.graph, i, &info));
        tw_append(&text, "%s%s%s", i ? " |" : "", info.queue ? " async:" : "",
                  info.waits_for_present ? " present:" : "");
        for (uint32_t s = 0; s < info.step_count; s++)
            tw_append(&text, " %s", tw_graph_step(game.graph, info.steps[s])->name);
    }
    return text.data + 1;
}

static void whole_and_joined_plans_overlap_alike(void **state) {
    (void)state;
    for (int in_pieces = 0; in_pieces < 2; in_pieces++) {
        compile_example(in_pieces);
        game_start((game_options){COMPUTE_FAMILY});
        game_begin_frame();
        assert_string_equal(submissions_text(),
                            "prepass | async: occlude blur | shadows cull | light | "
                            "async: measure | present: tonemap |");
        assert_null(game_stop());
    }
}

// The plan's only barrier between 'first' and 'second' is that of 'between'.
static void the_async_queue_does_not_count_on_the_other_one_s_barriers(void **state) {
    (void)state;
    game_compile(
        "tilewright: 1\nresources:\n  screen: {import: present}\n  counts: {bytes: 64}\n"
        "passes:\n"
        "  - {name: first, kind: compute, queue: async, storage_write: [counts]}\n"
        "  - {name: scene, color: [screen]}\n"
        "  - {name: between, kind: compute, storage_read: [counts], keep: true}\n"
        "  - {name: second, kind: compute, queue: async, storage_read: [counts], keep: true}\n",
        "desktop", TW_SCHEDULE_DECLARED, false);
    game_start((game_options){COMPUTE_FAMILY});
    game_frame(false);
    assert_int_equal(game.async_passes, 2);
    assert_null(game_stop());
}

// The device has no rate maps, and so none of their layouts. As 'adapt' discards one layer, the
// other crosses to its queue just as 'before' left it.
static void an_ignored_map_is_handed_over_in_the_layout_that_it_has(void **state) {
    (void)state;
    static const char *const kinds[] = {"shading_rate", "density_map"};
    for (size_t i = 0; i < TW_COUNT(kinds); i++) {
        game_compile(
            tw_format(test_arena(),
                      "tilewright: 1\nresources:\n  screen: {import: present}\n"
                      "  map: {rate_map: %s, layers: 2}\n"
                      "  eyes: {layers: 2}\n  shadow: {depth: 16}\npasses:\n"
                      "  - {name: seed, kind: compute, storage_write: [map], covers: true}\n"
                      "  - {name: before, color: [eyes], %s: map}\n"
                      "  - {name: adapt, kind: compute, queue: async, sample: [map.layer0],\n"
                      "     storage_write: [map.layer1], covers: true}\n"
                      "  - {name: shadows, depth: shadow}\n"
                      "  - {name: show, color: [screen], sample: [shadow, eyes, map]}\n",
                      kinds[i], kinds[i]),
            "desktop", TW_SCHEDULE_DECLARED, false);
        game_start((game_options){COMPUTE_FAMILY});
        game_frame(false);
        game_frame(false);
        assert_int_equal(game.async_passes, 2);
        const char *fault = game_stop();
        if (fault)
            fail_msg("%s: %s", kinds[i], fault);
    }
}

static void a_stand_in_has_submissions_of_its_own(void **state) {
    (void)state;
    game_compile("tilewright: 1\nscales: {scene: [1]}\nresources:\n  screen: {import: present}\n"
                 "  color: {encoding: srgb, size: scene}\n  counts: {bytes: 64, persistent: true}\n"
                 "passes:\n"
                 "  - {name: scene, color: [color]}\n"
                 "  - {name: upscale, copy: {from: color, to: screen}}\n"
                 "  - {name: count, kind: compute, queue: async, storage_write: [counts]}\n",
                 "desktop", TW_SCHEDULE_BEST, false);
    assert_true(game.program->plans->stand_in);
    game_start((game_options){COMPUTE_FAMILY});
    for (uint32_t frame = 0; frame < 6; frame++) {
        assert_ok(tw_graph_set_scale(game.graph, tw_id("scene"), frame % 2 ? 0.5f : 1));
        game_frame(false);
        assert_int_equal(game.frame->step_count, 2 + frame % 2);
    }
    assert_int_equal(game.async_passes, 6);
    assert_null(game_stop());
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    compile_example(true);
    tw_graph_desc desc = fake_graph_desc(game.pack);
    desc.queues = &(tw_queues_desc){sizeof(tw_queues_desc), MAIN_FAMILY, COMPUTE_FAMILY};
    const long blocks = heap.live_blocks;
    tw_result result = TW_RESULT_OUT_OF_HOST_MEMORY;
    for (long nth = 1; result == TW_RESULT_OUT_OF_HOST_MEMORY; nth++) {
        fake_reset();
        heap.failing = heap.allocations + nth;
        tw_graph *graph;
        result = tw_graph_create(&desc, &graph);
        tw_graph_destroy(graph);
        assert_int_equal(heap.live_blocks, blocks);
        assert_int_equal(result == TW_RESULT_OK, heap.allocations < heap.failing);
        take_messages();
    }
    heap.failing = 0;
    assert_ok(result);
}

static void one_queue_gets_one_submission(void **state) {
    (void)state;
    compile_example(false);
    game_start((game_options){.one_queue = true});
    game_begin_frame();
    assert_string_equal(submissions_text(),
                        "present: prepass occlude blur shadows cull light measure tonemap");
    game_frame(false);
    assert_int_equal(two.queues[TW_QUEUE_MAIN].submissions.items[2].signal_value, 0);
    assert_int_equal(game.async_passes, 0);
    assert_null(game_stop());
}

static void a_steady_frame_allocates_nothing(void **state) {
    (void)state;
    compile_example(false);
    game_start((game_options){COMPUTE_FAMILY});
    game_frame(false);
    const long allocations = heap.allocations, creations = fake.creations;
    for (int frame = 0; frame < 5; frame++)
        game_frame(false);
    assert_int_equal(heap.allocations, allocations);
    assert_int_equal(fake.creations, creations);
    assert_int_equal(game.async_passes, 6 * 3);
    assert_false(game.frame->last_abandoned || game.frame->restarted);
    assert_null(game_stop());
}

static void mistakes_are_named(void **state) {
    (void)state;
    compile_example(false);
    game_start((game_options){COMPUTE_FAMILY});
    VkCommandBuffer commands = machine_begin(TW_QUEUE_MAIN);
    tw_submission_info info = {sizeof info};
    tw_graph *graph = game.graph;
    assert_fails(tw_graph_submission(graph, 0, &info), TW_RESULT_OUT_OF_ORDER, "frame");
    game_begin_frame();
    assert_fails(tw_graph_submission(graph, 7, &info), TW_RESULT_INVALID_ARGUMENT, "7 submissions");
    assert_fails(tw_graph_submission(graph, 0, &(tw_submission_info){0}),
                 TW_RESULT_INVALID_ARGUMENT, "struct_size");
    assert_fails(tw_graph_record_submission(graph, NULL, 0), TW_RESULT_INVALID_ARGUMENT, "null");
    assert_ok(tw_graph_record_submission(graph, commands, 0));
    assert_fails(tw_graph_record_submission(graph, commands, 0), TW_RESULT_OUT_OF_ORDER, "already");
    assert_fails(tw_graph_record_steps(graph, commands, 3, 1), TW_RESULT_OUT_OF_ORDER, "already");
    assert_fails(tw_graph_record_submission(graph, commands, 5), TW_RESULT_UNBOUND_IMPORT,
                 "screen");

    game_begin_frame();
    assert_true(game.frame->last_abandoned && game.frame->restarted);
    assert_ok(tw_graph_record_steps(graph, commands, 0, 1));
    assert_fails(tw_graph_record_submission(graph, commands, 2), TW_RESULT_OUT_OF_ORDER, "itself");
    game_frame(false);
    assert_null(game_stop());

    tw_graph_desc desc = fake_graph_desc(game.pack);
    desc.queues = &(tw_queues_desc){sizeof(tw_queues_desc), 0, VK_QUEUE_FAMILY_IGNORED};
    assert_fails(tw_graph_create(&desc, &graph), TW_RESULT_INVALID_ARGUMENT, "family");
}

#define GAME_TEST(test) cmocka_unit_test_teardown(test, game_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(random_frames_have_no_hazard_in_any_order),
        GAME_TEST(the_device_misses_any_wait_that_is_left_out),
        GAME_TEST(the_runtime_submits_what_the_compiler_proved),
        GAME_TEST(whole_and_joined_plans_overlap_alike),
        GAME_TEST(the_async_queue_does_not_count_on_the_other_one_s_barriers),
        GAME_TEST(an_ignored_map_is_handed_over_in_the_layout_that_it_has),
        GAME_TEST(a_stand_in_has_submissions_of_its_own),
        GAME_TEST(any_allocation_may_fail),
        GAME_TEST(one_queue_gets_one_submission),
        GAME_TEST(a_steady_frame_allocates_nothing),
        GAME_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

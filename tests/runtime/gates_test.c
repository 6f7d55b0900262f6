// What is recorded as skips, turns and the window's mips change, and when a change takes effect.
#include "tests/runtime/dry_run.h"

#include <stdio.h>
#include <string.h>

static char called[1024]; // the passes of the last frame, each after a space

static tw_result note_pass(void *user, const tw_pass_context *context) {
    (void)user;
    const size_t length = strlen(called);
    assert_true(context->pass->runs);
    snprintf(called + length, sizeof called - length, " %s", context->pass->name);
    return TW_RESULT_OK;
}

static void start(void) {
    dry_open("gates", "mali-g76");
    dry.desc.output = &(const tw_output_desc){sizeof(tw_output_desc), {8, 5}};
    dry.desc.on_pass = note_pass;
    assert_ok(dry_create());
}

static uint32_t count_calls(const char *text) {
    uint32_t count = 0;
    for (const char *at = strstr(called, text); at; at = strstr(at + 1, text))
        count++;
    return count;
}

static void draw(void) {
    called[0] = fake.log[0] = '\0';
    assert_ok(dry_frame());
}

static void begin(void) {
    called[0] = '\0';
    assert_ok(tw_graph_begin_frame(dry.graph, &dry.frame));
    assert_ok(tw_graph_bind_present(dry.graph, dry.screen));
}

static void skip_pass(const char *name, bool skipped) {
    assert_ok(tw_graph_skip_pass(dry.graph, tw_id(name), skipped));
}

static void a_group_is_skipped_by_any_of_its_names(void **state) {
    (void)state;
    static const char *const names[] = {"reflection", "gbuffer", "light"};
    start();
    draw();
    const uint32_t render_passes = fake_logged("begin render");
    for (uint32_t i = 0; i < 3; i++) {
        skip_pass(names[i], true);
        draw();
        assert_int_equal(count_calls(" gbuffer") + count_calls(" light"), 0);
        assert_int_equal(fake_logged("begin render"), render_passes - 2);
        skip_pass(names[i], false);
    }
    draw();
    assert_int_equal(count_calls(" gbuffer") + count_calls(" light"), 2);
}

static void a_callback_knows_its_turn(void **state) {
    (void)state;
    start();
    assert_ok(tw_graph_set_turns(dry.graph, tw_id("lights"), 2));
    draw();
    assert_int_equal(count_calls(" shadow"), 4);
    assert_int_equal(count_calls(" shadow1") + count_calls(" shadow2"), 4);
    const tw_pass_info *pass = tw_graph_pass(dry.graph, tw_id("shadow3b"));
    assert_false(pass->runs);
    assert_int_equal(pass->turn, 2);
    assert_int_equal(pass->counter_count, 2);
    assert_string_equal(pass->counters[0].name, "side");
    assert_int_equal(pass->counters[0].value, 1);
    assert_string_equal(pass->counters[1].name, "light");
    assert_int_equal(pass->counters[1].value, 3);
}

static void a_wrong_count_changes_nothing(void **state) {
    (void)state;
    start();
    assert_int_equal(tw_pack_most_turns(dry.pack, tw_id("lights")), 4);
    assert_ok(tw_graph_set_turns(dry.graph, tw_id("lights"), 1));
    assert_fails(tw_graph_set_turns(dry.graph, tw_id("lights"), 5), TW_RESULT_INVALID_ARGUMENT,
                 "at most 4 turns");
    assert_fails(tw_graph_set_turns(dry.graph, tw_id("lamps"), 1), TW_RESULT_UNKNOWN_NAME,
                 "lights");
    assert_int_equal(tw_graph_set_turns(NULL, 1, 1), TW_RESULT_INVALID_ARGUMENT);
    draw();
    assert_int_equal(count_calls(" shadow"), 2);
}

static void turns_outlast_the_plan_and_the_pack(void **state) {
    (void)state;
    start();
    assert_ok(tw_graph_set_turns(dry.graph, tw_id("lights"), 3));
    skip_pass("reflection", true);
    assert_ok(tw_graph_set_options(dry.graph, "shadows=2"));
    draw();
    assert_int_equal(count_calls(" shadow"), 4);
    assert_ok(tw_graph_set_options(dry.graph, "shadows=4"));
    assert_ok(tw_graph_resize(dry.graph, &(const tw_output_desc){sizeof(tw_output_desc), {9, 9}}));
    assert_ok(tw_graph_reload(dry.graph, dry.pack));
    draw();
    assert_int_equal(count_calls(" shadow"), 6);
    assert_int_equal(count_calls(" gbuffer"), 0);
}

static void changes_create_and_allocate_nothing(void **state) {
    (void)state;
    start();
    draw();
    draw();
    const long creations = fake.creations, allocations = heap.allocations;
    for (uint32_t frame = 0; frame < 10; frame++) {
        assert_ok(tw_graph_set_turns(dry.graph, tw_id("lights"), frame % 5));
        skip_pass("reflection", frame % 2);
        skip_pass("ssao", frame % 3);
        draw();
        assert_int_equal(count_calls(" shadow"), 2 * (frame % 5));
    }
    assert_int_equal(fake.creations, creations);
    assert_int_equal(heap.allocations, allocations);
}

static void a_group_is_never_half_recorded(void **state) {
    (void)state;
    start();
    begin();
    skip_pass("ssao", true);
    const uint32_t first = tw_graph_pass(dry.graph, tw_id("light"))->step;
    assert_ok(tw_graph_record_steps(dry.graph, dry.commands, 0, first));
    skip_pass("reflection", true);
    assert_ok(tw_graph_record_steps(dry.graph, dry.commands, first, dry.frame->step_count - first));
    assert_int_equal(count_calls(" gbuffer") + count_calls(" light"), 2);
    assert_int_equal(count_calls(" ssao"), 0);
    draw();
    assert_int_equal(count_calls(" gbuffer") + count_calls(" light"), 0);
}

static void the_chain_has_the_mips_of_every_window(void **state) {
    (void)state;
    start();
    for (uint32_t mips = 1; mips <= 13; mips++) {
        for (uint32_t longest = 0; longest < 2; longest++) {
            const uint32_t side = longest && mips < 13 ? (1u << mips) - 1 : 1u << (mips - 1);
            assert_ok(tw_graph_resize(dry.graph,
                                      &(const tw_output_desc){sizeof(tw_output_desc), {1, side}}));
            draw();
            assert_int_equal(count_calls(" down"), mips - 1);
            tw_resource_info chain = {sizeof chain};
            assert_ok(tw_graph_resource(dry.graph, tw_id("chain"), &chain));
            assert_int_equal(chain.range.levelCount, mips);
            assert_non_null(chain.view);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(a_group_is_skipped_by_any_of_its_names),
        DRY_TEST(a_callback_knows_its_turn),
        DRY_TEST(a_wrong_count_changes_nothing),
        DRY_TEST(turns_outlast_the_plan_and_the_pack),
        DRY_TEST(changes_create_and_allocate_nothing),
        DRY_TEST(a_group_is_never_half_recorded),
        DRY_TEST(the_chain_has_the_mips_of_every_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

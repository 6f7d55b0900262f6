// What a change of scale costs, and what it does to frames that change their minds.
#include "tests/runtime/dry_run.h"

static tw_resource_info resource(const char *name) {
    tw_resource_info info = {sizeof info};
    assert_ok(tw_graph_resource(dry.graph, tw_id(name), &info));
    return info;
}

static void begin_at(float scale) {
    assert_ok(tw_graph_set_scale(dry.graph, tw_id("scene"), scale));
    assert_ok(tw_graph_begin_frame(dry.graph, &dry.frame));
    assert_ok(dry_import());
    assert_ok(tw_graph_bind_present(dry.graph, dry.screen));
}

static void draw_at(float scale) {
    begin_at(scale);
    assert_ok(tw_graph_record(dry.graph, dry.commands));
}

static void start(const char *frame) {
    dry_open(frame, "mali-g76");
    dry.desc.output = &(const tw_output_desc){sizeof(tw_output_desc), {64, 32}};
    dry.desc.flags = TW_GRAPH_LABELS;
    assert_ok(dry_create());
    draw_at(1);
}

static void temporaries_stay_in_their_memory(void **state) {
    (void)state;
    start("engine");
    fake.log[0] = '\0';
    long objects = 0;
    for (uint32_t frame = 0; frame < 40; frame++) {
        assert_ok(tw_graph_set_option(dry.graph, tw_id("halo"), frame % 2));
        draw_at(1 / (2 + (float)(frame % 10)));
        objects = frame == 9 ? fake.live_objects : objects;
        assert_int_equal(fake_logged("memory"), 0);
        fake.log[0] = '\0';
    }
    assert_int_equal(fake.live_objects, objects);
}

static void a_steady_lowered_scale_creates_nothing(void **state) {
    (void)state;
    start("scaled");
    assert_ok(tw_graph_skip_pass(dry.graph, tw_id("cache"), true));
    draw_at(0.5F);
    for (int frame = 0; frame < 2; frame++)
        assert_ok(dry_frame());
    const long creations = fake.creations, allocations = heap.allocations;
    const uint32_t generation = dry.frame->generation;
    for (int frame = 0; frame < 4; frame++)
        assert_ok(dry_frame());
    assert_int_equal(fake.creations, creations);
    assert_int_equal(heap.allocations, allocations);
    assert_int_equal(dry.frame->generation, generation);
}

static void what_lasts_needs_one_spare_room(void **state) {
    (void)state;
    start("scaled");
    const VkDeviceSize before = statistics_of(dry.graph).lasting_bytes;
    draw_at(0.5F);
    draw_at(0.75F);
    tw_graph_idle(dry.graph);
    const VkDeviceSize after = statistics_of(dry.graph).lasting_bytes;
    for (int frame = 0; frame < 6; frame++) {
        draw_at(1 / (1 + (float)frame));
        assert_false(dry.frame->restarted);
    }
    tw_graph_idle(dry.graph);
    assert_in_range(after, before + 1, 2 * before);
    assert_int_equal(statistics_of(dry.graph).lasting_bytes, after);
}

static void an_import_on_the_scale_must_be_bound_again(void **state) {
    (void)state;
    start("scaled");
    const uint32_t generation = dry.frame->generation;
    assert_ok(tw_graph_set_scale(dry.graph, tw_id("scene"), 0.5F));
    assert_fails(dry_frame(), TW_RESULT_UNBOUND_IMPORT, "'photo'");
    assert_int_not_equal(dry.frame->generation, generation);
    assert_int_equal(resource("photo").extent.width, 32);
    draw_at(0.5F);
}

static void a_read_back_has_the_size_of_its_frame(void **state) {
    (void)state;
    start("scaled");
    draw_at(1);
    for (uint32_t frame = 2; frame < 6; frame++) {
        draw_at(0.5F);
        tw_read_back_info copy = {sizeof copy};
        assert_ok(tw_graph_read_back(dry.graph, tw_id("total"), &copy));
        assert_int_equal(copy.extent.width, copy.frame < 2 ? 64 : 32);
        assert_int_equal(copy.size, 4 * copy.extent.width * copy.extent.height);
    }
}

static void an_unrecorded_frame_loses_no_contents(void **state) {
    (void)state;
    start("scaled");
    VkImage drawn = resource("depth").image;
    begin_at(0.5F);
    assert_int_equal(resource("depth").extent.width, 32);
    begin_at(0.25F);
    begin_at(1);
    assert_true(resource("depth").image == drawn);
    assert_false(dry.frame->restarted);
}

static void a_skipped_pass_may_be_wanted_after_all(void **state) {
    (void)state;
    start("scaled");
    for (int late = 0; late < 2; late++) {
        const uint32_t width = resource("graded").extent.width;
        assert_ok(tw_graph_skip_pass(dry.graph, tw_id("cache"), true));
        begin_at(late ? 0.25F : 0.5F);
        assert_int_equal(resource("graded").extent.width, width);
        assert_int_not_equal(tw_graph_pass(dry.graph, tw_id("cache"))->step, 0);
        fake.log[0] = '\0';
        assert_ok(tw_graph_record_steps(dry.graph, dry.commands, 0, late));
        assert_ok(tw_graph_skip_pass(dry.graph, tw_id("cache"), false));
        assert_ok(
            tw_graph_record_steps(dry.graph, dry.commands, late, dry.frame->step_count - late));
        assert_int_equal(fake_logged("label cache"), !late);
        assert_int_equal(resource("graded").extent.width, 32);
    }
    assert_ok(dry_frame());
    assert_int_equal(fake_logged("label cache"), 1);
    assert_int_equal(resource("graded").extent.width, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(temporaries_stay_in_their_memory),
        DRY_TEST(a_steady_lowered_scale_creates_nothing),
        DRY_TEST(what_lasts_needs_one_spare_room),
        DRY_TEST(an_import_on_the_scale_must_be_bound_again),
        DRY_TEST(a_read_back_has_the_size_of_its_frame),
        DRY_TEST(an_unrecorded_frame_loses_no_contents),
        DRY_TEST(a_skipped_pass_may_be_wanted_after_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

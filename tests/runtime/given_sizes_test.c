// What a size that the application gives costs, and the sizes that are refused.
#include "tests/runtime/dry_run.h"

static tw_resource_info resource(const char *name) {
    tw_resource_info info = {sizeof info};
    assert_ok(tw_graph_resource(dry.graph, tw_id(name), &info));
    return info;
}

static tw_result set_size(const char *name, VkDeviceSize bytes) {
    return tw_graph_set_buffer_size(dry.graph, tw_id(name), bytes);
}

static tw_result bind_image(const char *name, VkImage image, uint32_t width, uint32_t height) {
    const tw_import_desc desc = {sizeof desc, image, VK_IMAGE_LAYOUT_GENERAL,
                                 .extent = {width, height}};
    return tw_graph_import(dry.graph, tw_id(name), &desc);
}

static tw_result bind_buffer(const char *name, VkDeviceSize bytes) {
    const tw_import_desc desc = {sizeof desc, .buffer = fake_handle(VK_OBJECT_TYPE_BUFFER),
                                 .bytes = bytes};
    return tw_graph_import(dry.graph, tw_id(name), &desc);
}

static void start(void) {
    dry_open("sized", "mali-g76");
    dry.desc.output = &(const tw_output_desc){sizeof(tw_output_desc), {64, 32}};
    assert_ok(dry_create());
    assert_ok(bind_image("video", fake_handle(VK_OBJECT_TYPE_IMAGE), 640, 360));
    assert_ok(bind_image("atlas", fake_handle(VK_OBJECT_TYPE_IMAGE), 32, 16));
    assert_ok(bind_buffer("pool", 256));
    assert_ok(dry_frame());
}

static void sizes_that_have_room_create_nothing(void **state) {
    (void)state;
    start();
    VkImage videos[] = {fake_handle(VK_OBJECT_TYPE_IMAGE), fake_handle(VK_OBJECT_TYPE_IMAGE)};
    long creations = 0, allocations = 0;
    for (uint32_t frame = 0; frame < 12; frame++) {
        creations = frame == 4 ? fake.creations : creations;
        allocations = frame == 4 ? heap.allocations : allocations;
        assert_ok(set_size("counts", 64 - 4 * (frame % 5)));
        assert_ok(set_size("scratch", 4 + 4 * (frame % 8)));
        assert_ok(bind_image("video", videos[frame % 2], 100 << frame % 2, 50));
        assert_ok(bind_buffer("pool", 16 + 4 * frame));
        assert_ok(dry_frame());
        assert_int_equal(resource("video").extent.width, 100 << frame % 2);
        assert_int_equal(resource("counts").buffer_bytes, 64 - 4 * (frame % 5));
        assert_false(dry.frame->restarted);
    }
    assert_int_equal(fake.creations, creations);
    assert_int_equal(heap.allocations, allocations);
}

static void a_buffer_gives_back_the_memory_that_it_has_no_use_for(void **state) {
    (void)state;
    start();
    const VkDeviceSize before = statistics_of(dry.graph).lasting_bytes;
    assert_ok(set_size("counts", 1 << 16));
    assert_ok(dry_frame());
    assert_true(statistics_of(dry.graph).lasting_bytes > before);
    assert_ok(set_size("counts", 64));
    assert_ok(dry_frame());
    assert_int_equal(statistics_of(dry.graph).lasting_bytes, before);
}

static void a_bad_size_changes_nothing(void **state) {
    (void)state;
    start();
    const uint32_t range = fake.properties.limits.maxStorageBufferRange;
    VkImage image = fake_handle(VK_OBJECT_TYPE_IMAGE);
    assert_fails(set_size("counts", 0), TW_RESULT_INVALID_ARGUMENT, "'counts' can't have 0 bytes");
    assert_fails(set_size("counts", 66), TW_RESULT_INVALID_ARGUMENT, "a multiple of 4");
    assert_fails(set_size("counts", range / 4 * 4 + 4ull), TW_RESULT_OVER_DEVICE_LIMIT,
                 "maxStorageBufferRange");
    assert_fails(set_size("counts", 5ull << 30), TW_RESULT_OVER_DEVICE_LIMIT,
                 "needs 5368709120 of");
    assert_fails(set_size("tiles", 64), TW_RESULT_INVALID_ARGUMENT, "not a `resizable` buffer");
    assert_fails(set_size("pool", 64), TW_RESULT_INVALID_ARGUMENT, "of the graph's own");
    assert_fails(bind_buffer("pool", 12), TW_RESULT_INVALID_ARGUMENT,
                 "at least 16, for its shaders");
    assert_fails(bind_buffer("pool", range / 4 * 4 + 4ull), TW_RESULT_OVER_DEVICE_LIMIT,
                 "maxStorageBufferRange");
    assert_fails(bind_image("video", image, 0, 0), TW_RESULT_INVALID_ARGUMENT, "its `extent`");
    assert_fails(bind_image("atlas", image, 1 << 20, 1), TW_RESULT_OVER_DEVICE_LIMIT, "'atlas'");
    assert_ok(dry_frame());
    assert_int_equal(resource("counts").buffer_bytes, 64);
    assert_int_equal(resource("pool").buffer_bytes, 256);
    assert_int_equal(resource("atlas_depth").extent.width, 32);
}

static void a_window_too_large_for_a_descriptor_is_refused(void **state) {
    (void)state;
    fake.properties.limits.maxStorageBufferRange = 1 << 24;
    start();
    const tw_output_desc output = {sizeof output, {4096, 4200}};
    assert_fails(tw_graph_resize(dry.graph, &output), TW_RESULT_OVER_DEVICE_LIMIT, "'tiles'");
    assert_ok(dry_frame());
    assert_int_equal(resource("ages").buffer_bytes, 4 * 64 * 32);
}

static void only_a_size_that_nothing_follows_may_come_in_mid_frame(void **state) {
    (void)state;
    start();
    VkImage image = fake_handle(VK_OBJECT_TYPE_IMAGE);
    assert_ok(tw_graph_begin_frame(dry.graph, &dry.frame));
    assert_ok(tw_graph_bind_present(dry.graph, dry.screen));
    assert_ok(tw_graph_record_steps(dry.graph, dry.commands, 0, 1));
    assert_fails(bind_image("atlas", image, 64, 64), TW_RESULT_OUT_OF_ORDER, "follow the size");
    assert_ok(bind_image("video", image, 64, 64));
    assert_int_equal(resource("video").extent.width, 64);
    assert_ok(tw_graph_record_steps(dry.graph, dry.commands, 1, dry.frame->step_count - 1));
}

static void sizes_and_bindings_survive(void **state) {
    (void)state;
    start();
    assert_ok(set_size("scratch", 4000));
    const tw_output_desc output = {sizeof output, {48, 48}, VK_FORMAT_B8G8R8A8_UNORM};
    assert_ok(tw_graph_resize(dry.graph, &output));
    assert_ok(dry_frame());
    assert_ok(tw_graph_set_options(dry.graph, "extra=true"));
    assert_ok(tw_graph_reload(dry.graph, dry.pack));
    assert_ok(dry_frame());
    assert_int_equal(resource("scratch").buffer_bytes, 4000);
    assert_int_equal(resource("pool").buffer_bytes, 256);
    assert_int_equal(resource("video").extent.height, 360);
    assert_int_equal(resource("thumbnail").extent.width, 16);
}

// The fake driver and the heap check that nothing is left behind.
static void any_creation_may_fail_as_sizes_grow(void **state) {
    (void)state;
    for (long failing = 1;; failing++) {
        start();
        assert_ok(set_size("counts", 4096));
        assert_ok(set_size("trail", 4096));
        assert_ok(set_size("scratch", 4096));
        assert_ok(bind_image("atlas", fake_handle(VK_OBJECT_TYPE_IMAGE), 64, 64));
        fake.failing = fake.creations + failing;
        const tw_result result = tw_graph_begin_frame(dry.graph, &dry.frame);
        fake.failing = 0;
        take_messages();
        assert_ok(dry_frame());
        assert_false(resource("counts").restarted);
        assert_int_equal(resource("thumbnail").extent.width, 32);
        if (result == TW_RESULT_OK)
            break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(sizes_that_have_room_create_nothing),
        DRY_TEST(a_buffer_gives_back_the_memory_that_it_has_no_use_for),
        DRY_TEST(a_bad_size_changes_nothing),
        DRY_TEST(a_window_too_large_for_a_descriptor_is_refused),
        DRY_TEST(only_a_size_that_nothing_follows_may_come_in_mid_frame),
        DRY_TEST(sizes_and_bindings_survive),
        DRY_TEST(any_creation_may_fail_as_sizes_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

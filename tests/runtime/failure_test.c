// Each host allocation and each Vulkan call that can fail, failed in turn over a graph's life.
#include "runtime/device/newer_vulkan.h"
#include "tests/runtime/dry_run.h"

#include <string.h>

static struct {
    const char *frame, *platform;
    tw_backend backend;
    uint32_t flags;
    bool prepares;
} const games[] = {
    {"engine", "mali-g76", TW_BACKEND_RENDER_PASS, TW_GRAPH_TIMESTAMPS | TW_GRAPH_LABELS},
    {"engine", "desktop", TW_BACKEND_DYNAMIC, TW_GRAPH_ONE_PLAN},
    {"lasting", "mali-g76", TW_BACKEND_RENDER_PASS, TW_GRAPH_POISON},
    {"scaled", "mali-g76", TW_BACKEND_RENDER_PASS, 0},
    {"copied", "mali-g76", TW_BACKEND_RENDER_PASS, 0},
    {"chain", "desktop", TW_BACKEND_DYNAMIC, 0},
    {"engine", "android", TW_BACKEND_RENDER_PASS, TW_GRAPH_TURN_CALLBACKS},
    {"demanding", "desktop", TW_BACKEND_RENDER_PASS, 0},
    {"merged", "mali-g76", TW_BACKEND_LOCAL_READ, TW_GRAPH_ONE_PLAN},
    {"pieces", "mali-g76", .prepares = true},
};

static uint32_t failures;

static bool has_failed(tw_result result) {
    const char *said = take_messages();
    if (result == TW_RESULT_OK) {
        assert_string_equal(said, "");
        return false;
    }
    assert_int_equal(result,
                     fake.failing ? TW_RESULT_OUT_OF_DEVICE_MEMORY : TW_RESULT_OUT_OF_HOST_MEMORY);
    assert_contains(said, tw_result_name(result));
    failures++;
    return true;
}

// A failure must leave everything fit for the same call again.
#define PERSIST(call)         \
    do {                      \
        if (has_failed(call)) \
            assert_ok(call);  \
    } while (0)

static void draw(void) {
    PERSIST(tw_graph_begin_frame(dry.graph, NULL));
    PERSIST(dry_import());
    for (int i = 0; i < 3; i++)
        PERSIST(dry_frame());
}

static void use_materials(void) {
    const tw_pipeline_desc desc = paint_desc("scene", "INVERT SWAP");
    tw_pipeline_id id;
    PERSIST(tw_graph_add_pipeline(dry.graph, &desc, &id));
    PERSIST(tw_graph_set_keywords(dry.graph, tw_id("grade"), "NO_RED"));
    tw_shader_code code = {sizeof code, VK_SHADER_STAGE_FRAGMENT_BIT};
    PERSIST(tw_graph_load_code(dry.graph, &desc, &code));
    tw_graph_free_code(dry.graph, &code);
    char usage[1024];
    const size_t size = tw_graph_write_usage(dry.graph, usage, sizeof usage);
    PERSIST(tw_graph_warm_up(dry.graph, usage, size));
    assert_ok(tw_graph_set_options(dry.graph, "halo=true"));
    draw();
    assert_non_null(tw_graph_pipeline(dry.graph, id));
}

static void play(size_t game, tw_text file) {
    tw_adapter_desc adapter = fake_adapter();
    adapter.backend = games[game].backend;
    fake.extensions[0] = TW_VK_LOCAL_READ_EXTENSION;
    VkDeviceCreateInfo device = {.queueCreateInfoCount = 1,
                                 .pQueueCreateInfos =
                                     &(VkDeviceQueueCreateInfo){.queueFamilyIndex = 1}};
    tw_device_additions additions;
    uint32_t index;
    PERSIST(try_open_pack(file, &dry.pack));
    PERSIST(tw_pack_choose(&dry.pack, 1, &adapter, &index));
    PERSIST(tw_pack_prepare_device(dry.pack, &adapter, &device, &additions));
    dry.desc = fake_graph_desc(dry.pack);
    dry.desc.device_info = &device;
    dry.desc.backend = games[game].backend;
    dry.desc.flags = games[game].flags;
    PERSIST(dry_create());
    draw();
    if (tw_pack_find(dry.pack, TW_ID_SHADER, "paint"))
        use_materials();

    for (int i = 2; i < 4 && tw_pack_find(dry.pack, TW_ID_SCALE, "scene"); i++) {
        assert_ok(tw_graph_set_scale(dry.graph, tw_id("scene"), 1 / (float)i));
        draw();
    }

    // After a failed resize or reload, frames go on as they were.
    const tw_output_desc outputs[] = {
        {sizeof *outputs, {48, 48}, .transform = VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR},
        {sizeof *outputs, {32, 48}, VK_FORMAT_B8G8R8A8_UNORM}};
    for (size_t i = 0; i < TW_COUNT(outputs); i++) {
        has_failed(tw_graph_resize(dry.graph, &outputs[i]));
        draw();
    }
    tw_pack *next;
    PERSIST(try_open_pack(file, &next));
    const bool stays = has_failed(tw_graph_reload(dry.graph, next));
    tw_pack_close(stays ? next : dry.pack);
    dry.pack = stays ? dry.pack : next;
    tw_graph_forget_image(dry.graph, dry.screen);
    draw();
}

// A prepared setting that is larger, a switch to it and to an unprepared one, and a release.
static void play_settings(size_t game, tw_text file) {
    static const tw_output_desc output = {sizeof output, {32, 16}};
    PERSIST(try_open_pack(file, &dry.pack));
    dry.desc = fake_graph_desc(dry.pack);
    dry.desc.output = &output;
    dry.desc.flags = games[game].flags;
    PERSIST(dry_create());
    const tw_pipeline_desc desc = paint_desc("scene", NULL);
    tw_pipeline_id id;
    PERSIST(tw_graph_add_pipeline(dry.graph, &desc, &id));
    PERSIST(tw_graph_prepare_options(dry.graph, "size=64 cache=true"));
    PERSIST(dry_frame());
    const char *const settings[] = {"size=64 cache=true", "size=16 halo=true depth=true"};
    for (size_t i = 0; i < TW_COUNT(settings); i++) {
        assert_ok(tw_graph_set_options(dry.graph, settings[i]));
        PERSIST(dry_frame());
        assert_non_null(tw_graph_pipeline(dry.graph, id));
    }
    PERSIST(tw_graph_release_options(dry.graph, "size=64 halo=false depth=false"));
    has_failed(tw_graph_reload(dry.graph, dry.pack));
    PERSIST(dry_frame());
}

// Until the game ends before the call that would fail.
static void fail_in_turn(bool on_host) {
    for (size_t game = 0; game < TW_COUNT(games); game++) {
        const tw_text file = compile_pack(tw_format(test_arena(), "\"$DATA/%s.yaml\" -p %s",
                                                    games[game].frame, games[game].platform));
        long turn = 0;
        do {
            dry_before_test(NULL);
            heap.allocations = failures = 0;
            *(on_host ? &heap.failing : &fake.failing) = turn += TEST_STRIDE;
            (games[game].prepares ? play_settings : play)(game, file);
            dry_after_test(NULL);
            assert_int_equal(failures, turn <= (on_host ? heap.allocations : fake.creations));
        } while (failures);
        heap.failing = 0;
        print_message("%s on %s: %ld\n", games[game].frame, games[game].platform, turn - 1);
        assert_true(turn > 40);
    }
}

static void each_host_allocation_may_fail(void **state) {
    (void)state;
    fail_in_turn(true);
}

static void each_vulkan_creation_may_fail(void **state) {
    (void)state;
    fail_in_turn(false);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_host_allocation_may_fail),
                                       cmocka_unit_test(each_vulkan_creation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

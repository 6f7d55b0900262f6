#include "tests/queues/game.h"

#include "graph/read/read.h"
#include "tests/runtime/fake.h"
#include "tools/compile/driver.h"

#define IMPORT_LAYOUT VK_IMAGE_LAYOUT_GENERAL

game_state game;
static tw_arena compiled;

int game_tear_down(void **state) {
    (void)state;
    tw_graph_destroy(game.graph);
    tw_pack_close(game.pack);
    tw_arena_free(&compiled);
    machine_stop();
    game = (game_state){0};
    return 0;
}

void game_compile(const char *description, const char *platform, tw_schedule schedule,
                  bool in_pieces) {
    game_tear_down(NULL);
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const tw_description *read =
        tw_description_load(&compiled, &diagnostics, test_write("frame.yaml", description),
                            tw_platform_load(&compiled, &diagnostics, platform));
    assert_no_errors(&diagnostics);
    ((tw_description *)read)->in_pieces |= in_pieces;
    tw_compiled_pack written;
    tw_compile_pack(&compiled, &diagnostics, read, &(tw_driver_options){schedule}, &written);
    assert_no_errors(&diagnostics);
    game.program = written.program;
    assert_ok(
        try_open_pack((tw_text){.data = (char *)written.bytes, .size = written.size}, &game.pack));
    tw_compiled_pack_free(&written);
    tw_diagnostics_free(&diagnostics);
}

static void use(VkCommandBuffer commands, machine_action action, const tw_resource_info *info) {
    if (info->image)
        driver_event(commands,
                     (machine_event){action, machine_find(info->image), info->range, info->layout});
    else if (info->buffer)
        driver_event(commands, (machine_event){action, machine_find(info->buffer), WHOLE});
}

// The driver sees attachments for itself.
static tw_result on_pass(void *user, const tw_pass_context *context) {
    (void)user;
    const bool is_async = ((machine_commands *)context->commands)->queue == TW_QUEUE_ASYNC;
    assert_true(!is_async || context->pass->queue == TW_QUEUE_ASYNC);
    game.async_passes += is_async;
    driver_command(context->commands);
    driver_event(context->commands, (machine_event){READS, game.uploaded, WHOLE});
    driver_event(context->commands,
                 (machine_event){READS, machine_find(tw_graph_constant_buffer(game.graph)), WHOLE});
    for (uint32_t i = 0; i < context->pass->use_count; i++) {
        tw_resource_info info = {sizeof info};
        assert_ok(tw_pass_use(context, i, &info));
        if (info.listed >= TW_LISTED_READ && info.listed != TW_LISTED_RESOLVE)
            use(context->commands, info.listed == TW_LISTED_STORAGE_WRITE ? WRITES : READS, &info);
    }
    return TW_RESULT_OK;
}

static void make_screen(void) {
    game.screen = fake_handle(VK_OBJECT_TYPE_IMAGE);
    machine_add(game.screen, true, 1, 1);
}

void game_start(game_options options) {
    fake_reset();
    machine_start(options.seed, options.async_family);
    game = (game_state){options, game.program, game.pack};
    game.options.frames_in_flight += options.frames_in_flight ? 0 : 2;
    make_screen();
    game.uploaded = machine_add(&game, false, 1, 1);
    game.uploaded->is_concurrent = true;
    const tw_queues_desc queues = {sizeof queues, MAIN_FAMILY, options.async_family, 1000};
    two.queues[0].last_value = two.queues[1].last_value = queues.last_value;
    tw_graph_desc desc = fake_graph_desc(game.pack);
    desc.loader = driver_loader;
    desc.backend = options.backend;
    desc.flags = options.flags;
    desc.frames_in_flight = game.options.frames_in_flight;
    desc.on_pass = on_pass;
    desc.queues = options.one_queue ? NULL : &queues;
    assert_ok(tw_graph_create(&desc, &game.graph));
}

void game_resize(VkExtent2D extent, bool rotated) {
    const tw_output_desc output = {
        sizeof output, extent, .transform = rotated ? VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR : 0};
    assert_ok(tw_graph_resize(game.graph, &output));
    make_screen();
}

static bool describe(uint32_t index, tw_resource_info *info) {
    *info = (tw_resource_info){sizeof *info};
    return !tw_graph_resource(game.graph, tw_pack_id(game.pack, TW_ID_RESOURCE, index), info);
}

static void import(VkCommandBuffer commands, const tw_resource_info *info) {
    tw_import_desc desc = {sizeof desc, .layout = IMPORT_LAYOUT};
    if (info->buffer_bytes) {
        desc.buffer = fake_handle(VK_OBJECT_TYPE_BUFFER);
        machine_add(desc.buffer, false, 1, 1)->is_concurrent = info->concurrent;
    } else {
        desc.image = fake_handle(VK_OBJECT_TYPE_IMAGE);
        machine_object *made =
            machine_add(desc.image, true, info->range.levelCount, info->range.layerCount);
        driver_event(commands, (machine_event){BARRIER, made, WHOLE, .new_layout = IMPORT_LAYOUT});
    }
    assert_ok(tw_graph_import(game.graph, info->id, &desc));
}

static void add_barrier(VkCommandBuffer commands) {
    driver_command(commands);
    driver_event(commands, (machine_event){MEMORY_BARRIER});
    driver_command(commands);
}

void game_begin_frame(void) {
    machine_wait(game.fences[game.frame_count % game.options.frames_in_flight]);
    assert_ok(tw_graph_begin_frame(game.graph, &game.frame));
    VkCommandBuffer commands = machine_begin(TW_QUEUE_MAIN);
    add_barrier(commands);
    driver_event(commands, (machine_event){WRITES, game.uploaded, WHOLE});
    tw_resource_info info;
    for (uint32_t i = 0; i < tw_pack_count(game.pack, TW_ID_RESOURCE); i++)
        if (describe(i, &info) && info.origin == TW_ORIGIN_IMPORTED && !info.image && !info.buffer)
            import(commands, &info);
    add_barrier(commands);
    machine_submit(commands, 0, 0);
}

static void read_results(void) {
    VkCommandBuffer commands = machine_begin(TW_QUEUE_MAIN);
    tw_resource_info info;
    for (uint32_t i = 0; i < tw_pack_count(game.pack, TW_ID_RESOURCE); i++)
        if (describe(i, &info) &&
            (info.origin == TW_ORIGIN_IMPORTED || info.origin == TW_ORIGIN_EXPORTED))
            use(commands, READS, &info);
    game.fences[game.frame_count++ % game.options.frames_in_flight] =
        machine_submit(commands, 0, 0);
}

// The screen is bound as late as the graph allows.
static void submit(uint32_t index) {
    tw_submission_info info = {sizeof info};
    assert_ok(tw_graph_submission(game.graph, index, &info));
    if (info.waits_for_present)
        assert_ok(tw_graph_bind_present(game.graph, game.screen));
    VkCommandBuffer commands = machine_begin(info.queue);
    assert_ok(tw_graph_record_submission(game.graph, commands, index));
    machine_submit(commands, index == game.options.dropped_wait ? 0 : info.wait_value,
                   info.signal_value);
    machine_wait(0);
}

void game_frame(bool as_one) {
    game_begin_frame();
    if (as_one) {
        VkCommandBuffer commands = machine_begin(TW_QUEUE_MAIN);
        assert_ok(tw_graph_bind_present(game.graph, game.screen));
        assert_ok(tw_graph_record(game.graph, commands));
        machine_submit(commands, 0, 0);
    }
    for (uint32_t i = 0; !as_one && i < game.frame->submission_count; i++)
        submit(i);
    read_results();
}

const char *game_stop(void) {
    machine_wait(two.queues[TW_QUEUE_MAIN].submissions.count);
    tw_graph_destroy(game.graph);
    game.graph = NULL;
    assert_int_equal(fake.misuses, 0);
    assert_int_equal(fake.live_objects, 0);
    return two.fault;
}

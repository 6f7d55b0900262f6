// A real frame loop on the real driver. Only engine_pixel waits for frames in flight.
#include "tests/runtime/engine.h"

#include <string.h>

#define IMPORT_LAYOUT VK_IMAGE_LAYOUT_GENERAL

static void any_swapchain_format_and_size_gives_the_picture(void **state) {
    (void)state;
    const VkFormat formats[] = {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_A2B10G10R10_UNORM_PACK32,
                                VK_FORMAT_R8G8B8A8_SRGB};
    engine_start("engine");
    for (uint32_t i = 0; i < TW_COUNT(formats); i++) {
        engine_frame();
        engine.output.format = formats[i];
        engine.output.extent = (VkExtent2D){40 - 10 * i, 10 + 6 * i};
        engine_resize();
        for (uint32_t frame = 0; frame <= SCREEN_COUNT; frame++)
            engine_frame();
        const uint32_t x = engine.output.extent.width / 2, y = engine.output.extent.height / 2;
        assert_int_equal(engine_pixel(x - 1, y - 1), RED);
        assert_int_equal(engine_pixel(x, y - 1), BLACK);
        assert_int_equal(engine_pixel(x - 1, y), BLACK);
    }
}

static void a_tiny_window_leaves_room_for_mips(void **state) {
    (void)state;
    const VkExtent2D outputs[] = {{64, 8}, {10, 6}, {2, 20}, {1, 1}};
    const VkExtent2D wanted[] = {{32, 4}, {16, 3}, {1, 16}, {16, 1}};
    engine_start("chain");
    for (size_t i = 0; i < TW_COUNT(outputs); i++) {
        engine.output.extent = outputs[i];
        engine_resize();
        engine_frame();
        assert_int_equal(engine_pixel(0, 0), BLUE);
        assert_memory_equal(&tw_graph_pass(engine.graph, tw_id("top"))->extent, &wanted[i],
                            sizeof *wanted);
    }
}

// The display turns the image back, so the stored one is the upright one turned clockwise.
static void check_rotations(void) {
    engine_start("engine");
    engine_frame();
    const VkOffset2D probes[] = {{0, 0}, {1, 0}, {2, 0}, {1, 1}, {7, 3}, {8, 3}, {7, 4}, {15, 7}};
    uint32_t upright[TW_COUNT(probes)];
    for (size_t i = 0; i < TW_COUNT(probes); i++)
        upright[i] = engine_pixel(probes[i].x, probes[i].y);

    for (uint32_t turns = 1; turns < 4; turns++) {
        engine.output.transform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR << turns;
        engine.output.extent =
            turns % 2 ? (VkExtent2D){HEIGHT, WIDTH} : (VkExtent2D){WIDTH, HEIGHT};
        engine_resize();
        engine_frame();
        for (size_t i = 0; i < TW_COUNT(probes); i++) {
            VkOffset2D at = probes[i];
            for (uint32_t turn = 0; turn < turns; turn++)
                at = (VkOffset2D){(turn % 2 ? WIDTH : HEIGHT) - 1 - at.y, at.x};
            assert_int_equal(engine_pixel(at.x, at.y), upright[i]);
        }
    }
    // A shadow map's size doesn't follow the output, so it stays upright.
    tw_graph_idle(engine.graph);
    tw_read_back_info shadow = {sizeof shadow};
    assert_ok(tw_graph_read_back(engine.graph, tw_id("shadow"), &shadow));
    assert_true(((const uint16_t *)shadow.data)[0] < 0xFFFF);
}

// Its callbacks multiply by `rotation`, which an intermediate image leaves as the identity.
static void a_pre_rotated_frame_is_the_upright_one_turned(void **state) {
    (void)state;
    check_rotations();
    assert_true(engine.frame->has_intermediate);
}

static void callbacks_may_draw_straight_into_a_pre_rotated_screen(void **state) {
    (void)state;
    engine.desc.flags = TW_GRAPH_TURN_CALLBACKS;
    check_rotations();
    assert_false(engine.frame->has_intermediate);
}

static void switching_options_compiles_nothing(void **state) {
    (void)state;
    engine_start("engine");
    const uint32_t compiled = statistics_of(engine.graph).compiled_pipelines;
    for (uint32_t frame = 0; frame < 8; frame++) {
        assert_ok(tw_graph_set_options(engine.graph, frame % 2 ? "halo=true" : "halo=false"));
        engine_frame();
        if (frame >= 6)
            assert_int_equal(engine_pixel(5, 3), frame % 2 ? RED | BLUE : RED);
    }
    assert_int_equal(statistics_of(engine.graph).compiled_pipelines, compiled);
}

static void one_plan_at_a_time_draws_the_same(void **state) {
    (void)state;
    engine.desc.flags = TW_GRAPH_ONE_PLAN;
    engine.desc.options = "halo=true";
    engine_start("engine");
    for (uint32_t frame = 0; frame < 3; frame++) {
        engine_frame();
        assert_ok(tw_graph_set_option(engine.graph, tw_id("halo"), frame % 2));
    }
    assert_int_equal(engine_pixel(5, 3), RED | BLUE);
    engine_frame();
    assert_int_equal(engine_pixel(5, 3), RED);
}

static void a_lowered_scale_keeps_the_picture_and_the_memory(void **state) {
    (void)state;
    engine.output.extent = (VkExtent2D){64, 32};
    engine.desc.options = "halo=true";
    engine.desc.flags = TW_GRAPH_POISON;
    engine_start("engine");
    engine_frame();
    const VkDeviceSize memory = statistics_of(engine.graph).shared_bytes;
    const float scales[] = {0.5f, 1, 0.75f, 0.25f, 0.5f};
    for (size_t i = 0; i < TW_COUNT(scales); i++) {
        assert_ok(tw_graph_set_scale(engine.graph, tw_id("scene"), scales[i]));
        engine_frame();
    }
    tw_resource_info after = {sizeof after};
    assert_ok(tw_graph_resource(engine.graph, tw_id("graded"), &after));
    assert_int_equal(statistics_of(engine.graph).shared_bytes, memory);
    assert_int_equal(after.extent.width, 32);
    assert_int_equal(after.used_extent.width, 32);
    assert_int_equal(engine_pixel(30, 14), RED | BLUE);
    assert_int_equal(engine_pixel(33, 14), BLACK);
    assert_int_equal(engine_pixel(63, 31), BLACK);
    assert_in_range(engine_pixel(31, 14) >> 16, 0xB0, 0xD0); // three quarters, from upscaling
}

static void a_reloaded_pack_keeps_ids_and_options(void **state) {
    const engine_setting *setting = *state;
    engine_start("engine");
    assert_ok(tw_graph_set_options(engine.graph, "halo=true"));
    engine_frame();
    engine_frame();

    test_run_ok("mkdir -p edited && cp \"$SOURCE\"/tests/runtime/data/* edited && "
                "sed -i 's/material.color \\* shade/& + vec4(0, 0.2, 0, 0)/' edited/paint.frag");
    tw_pack *edited;
    assert_ok(try_open_pack(
        compile_pack(tw_format(test_arena(), "edited/engine.yaml -p %s", setting->platform)),
        &edited));
    assert_ok(tw_graph_reload(engine.graph, edited));
    tw_pack_close(engine.pack);
    engine.pack = edited;
    for (uint32_t frame = 0; frame < 4; frame++)
        engine_frame();
    assert_int_equal(engine_pixel(5, 3), 0xFF33FF);
}

static void steps_have_names_and_times(void **state) {
    (void)state;
    engine.desc.flags = TW_GRAPH_TIMESTAMPS | TW_GRAPH_LABELS;
    engine.output.extent = (VkExtent2D){256, 256};
    engine_start("engine");
    double milliseconds = 0, total = 0;
    for (uint32_t frame = 0; frame < 6; frame++) {
        engine_frame();
        assert_int_equal(tw_graph_step_time(engine.graph, 0, &milliseconds),
                         frame < engine.desc.frames_in_flight ? TW_RESULT_NOT_READY : TW_RESULT_OK);
    }
    uint32_t step = 0;
    for (const tw_step_info *info; (info = tw_graph_step(engine.graph, step)); step++) {
        assert_int_equal(tw_graph_pass(engine.graph, info->passes[0])->step, step);
        assert_int_equal(tw_id(info->name), info->passes[0]);
        assert_ok(tw_graph_step_time(engine.graph, step, &milliseconds));
        total += milliseconds;
    }
    assert_int_equal(step, engine.frame->step_count);
    assert_true(total > 0 && total < 60000);
    assert_ok(tw_graph_set_options(engine.graph, "halo=true"));
    engine_frame();
    assert_int_equal(tw_graph_step_time(engine.graph, 0, &milliseconds), TW_RESULT_NOT_READY);
}

// ---- data/lasting.yaml ----

static struct {
    tw_gpu_image photo;
    tw_gpu_buffer table;
    tw_pipeline_id fog, sdk;
    uint32_t cache_draws;
} lasting;

// As an upscaler's SDK works: its own pipeline and descriptors, on the graph's views and layouts.
static tw_result upscale(void *user, const tw_pass_context *context) {
    (void)user;
    tw_resource_info uses[] = {{sizeof *uses}, {sizeof *uses}};
    assert_ok(tw_pass_find_use(context, "low", &uses[0]));
    assert_ok(tw_pass_find_use(context, "high", &uses[1]));
    assert_int_equal(uses[1].listed, TW_LISTED_STORAGE_WRITE);
    VkDescriptorSetLayout layout = tw_graph_set_layout(context->graph, tw_id("sdk"), 0);
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                        engine.set_pool, 1, &layout};
    VkDescriptorSet set;
    assert_int_equal(vkAllocateDescriptorSets(engine.gpu.device, &info, &set), VK_SUCCESS);
    for (uint32_t i = 0; i < 2; i++) {
        VkWriteDescriptorSet write = {
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = i,
            .descriptorCount = 1,
            .descriptorType = tw_pack_binding(engine.pack, tw_id("sdk"), i)->type,
            .pImageInfo = &(VkDescriptorImageInfo){NULL, uses[i].view, uses[i].layout}};
        vkUpdateDescriptorSets(engine.gpu.device, 1, &write, 0, NULL);
    }
    const tw_pipeline_info *pipeline;
    assert_ok(tw_pass_bind_pipeline(context, lasting.sdk, &pipeline));
    vkCmdBindDescriptorSets(context->commands, pipeline->bind_point, pipeline->layout, 0, 1, &set,
                            0, NULL);
    vkCmdDispatch(context->commands, uses[1].extent.width, uses[1].extent.height, 1);
    return TW_RESULT_OK;
}

static tw_result record_lasting(void *user, const tw_pass_context *context) {
    (void)user;
    if (context->pass->id == tw_id("fog")) {
        assert_ok(tw_pass_bind_pipeline(context, lasting.fog, NULL));
        vkCmdDraw(context->commands, 3, 1, 0, 0);
    } else if (context->pass->id == tw_id("cache")) {
        VkClearAttachment clear = {
            VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color.float32 = {(float)++lasting.cache_draws / 255}}};
        vkCmdClearAttachments(context->commands, 1, &clear, 1, &(VkClearRect){context->area, 0, 1});
    }
    return TW_RESULT_OK;
}

// The photo is red. The table, at an offset in its buffer, adds blue.
static void import_everything(void) {
    tw_resource_info photo = {sizeof photo}, table = photo;
    assert_ok(tw_graph_resource(engine.graph, tw_id("photo"), &photo));
    assert_ok(tw_graph_resource(engine.graph, tw_id("table"), &table));
    tw_gpu_image_info info = {photo.format, photo.extent.width, photo.extent.height, photo.usage};
    assert_true(tw_gpu_create_image(&engine.gpu, &info, &lasting.photo));
    assert_true(tw_gpu_create_buffer(&engine.gpu, 512, table.usage, &lasting.table));
    memcpy((char *)lasting.table.bytes + 256, (float[]){0, 0, 1, 0}, table.buffer_bytes);
    VkCommandBuffer commands = tw_gpu_begin(&engine.gpu);
    tw_gpu_clear_image(commands, &lasting.photo, IMPORT_LAYOUT);
    vkCmdClearColorImage(commands, lasting.photo.image, IMPORT_LAYOUT,
                         &(VkClearColorValue){{1, 0, 0, 1}}, 1, &photo.range);
    assert_true(tw_gpu_submit(&engine.gpu));
    tw_import_desc desc = {sizeof desc, lasting.photo.image, IMPORT_LAYOUT};
    assert_ok(tw_graph_import(engine.graph, tw_id("photo"), &desc));
    desc = (tw_import_desc){sizeof desc, .buffer = lasting.table.buffer, .offset = 256};
    assert_ok(tw_graph_import(engine.graph, tw_id("table"), &desc));
}

static void destroy_imports(void) {
    vkDeviceWaitIdle(engine.gpu.device);
    tw_graph_idle(engine.graph);
    tw_graph_forget_image(engine.graph, lasting.photo.image);
    tw_gpu_destroy_image(&engine.gpu, &lasting.photo);
    tw_gpu_destroy_buffer(&engine.gpu, &lasting.table);
}

static void start_lasting(void) {
    engine.desc.on_pass = record_lasting;
    engine_start("lasting");
    lasting.cache_draws = 0;
    tw_pipeline_desc fog = {sizeof fog, tw_id("fog"), tw_id("fog")};
    tw_pipeline_desc sdk = {sizeof sdk, TW_NO_ID, tw_id("sdk")};
    assert_ok(tw_graph_add_pipeline(engine.graph, &fog, &lasting.fog));
    assert_ok(tw_graph_add_pipeline(engine.graph, &sdk, &lasting.sdk));
    assert_ok(tw_graph_set_callback(engine.graph, tw_id("upscale"), upscale, NULL));
    import_everything();
}

static void imports_and_an_upscaler_reach_the_screen(void **state) {
    (void)state;
    start_lasting();
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t frame = 0; frame < 4; frame++)
            engine_frame();
        assert_int_equal(engine_pixel(WIDTH - 1, HEIGHT - 1), RED | BLUE);
        destroy_imports();
        engine.output.format = VK_FORMAT_B8G8R8A8_UNORM; // so that the copy must convert
        engine_resize();
        if (round == 0)
            import_everything();
    }
}

static uint32_t first_word(const char *resource, uint64_t frame) {
    tw_read_back_info info = {sizeof info};
    assert_ok(tw_graph_read_back(engine.graph, tw_id(resource), &info));
    assert_int_equal(info.frame, frame);
    return *(const uint32_t *)info.data;
}

static void history_counts_frames_and_is_read_back_without_waiting(void **state) {
    (void)state;
    start_lasting();
    const uint32_t lag = engine.desc.frames_in_flight;
    for (uint32_t frame = 0; frame < 9; frame++) {
        assert_ok(tw_graph_skip_pass(engine.graph, tw_id("cache"), frame >= 2));
        engine_frame();
        assert_int_equal(engine.frame->restarted, frame == 0);
        tw_read_back_info info = {sizeof info};
        if (frame < lag) {
            assert_int_equal(tw_graph_read_back(engine.graph, tw_id("total"), &info),
                             TW_RESULT_NOT_READY);
            continue;
        }
        assert_int_equal(first_word("total", frame - lag), frame - lag + 1);
        assert_int_equal(first_word("cache", frame - lag), frame == lag ? 1 : 2);
    }

    // History follows the output's size and starts again. The cache doesn't.
    destroy_imports();
    engine.output.extent.width *= 2;
    engine_resize();
    import_everything();
    engine_frame();
    tw_resource_info total = {sizeof total}, cache = total;
    assert_ok(tw_graph_resource(engine.graph, tw_id("total"), &total));
    assert_ok(tw_graph_resource(engine.graph, tw_id("cache"), &cache));
    assert_true(engine.frame->restarted && total.restarted && !cache.restarted);
    destroy_imports();
    assert_int_equal(first_word("total", 9), 1);
    assert_int_equal(first_word("cache", 9), 2);
}

// ---- The kept pack of format version 1, made from tests/pack/fixture ----

static void assert_red(uint32_t wanted) {
    assert_in_range(engine_pixel(3, 3) >> 16, wanted - 2, wanted + 2);
}

static void a_pack_of_version_1_still_draws(void **state) {
    (void)state;
    tw_text file = {0};
    file.data = test_read(TW_SOURCE_DIR "/tests/pack/version1.pack", &file.size);
    tw_pack *pack;
    assert_ok(try_open_pack(file, &pack));
    engine.desc.on_pass = NULL;
    engine.desc.flags = TW_GRAPH_POISON;
    engine_start_with(pack);
    const VkPipelineVertexInputStateCreateInfo mesh = {
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){0, 24},
        .vertexAttributeDescriptionCount = 2,
        .pVertexAttributeDescriptions = (VkVertexInputAttributeDescription[]){
            {0, 0, VK_FORMAT_R32G32B32_SFLOAT}, {1, 0, VK_FORMAT_R32G32B32_SFLOAT, 12}}};
    const tw_pipeline_desc lit = {sizeof lit, tw_id("gbuffer"), tw_id("lit"),
                                  "NORMAL_MAP SHADOWS=PCF", .vertex_input = &mesh};
    assert_ok(tw_graph_add_pipeline(engine.graph, &lit, &engine.material));

    // The albedo's clear is 64. Each frame adds half of the last, and the glow doubles the sum.
    engine_frame();
    assert_red(2 * 64);
    assert_ok(tw_graph_set_options(engine.graph, "glow=false"));
    engine_frame();
    assert_red(64 + 32);
    tw_graph_idle(engine.graph);
    tw_read_back_info counts = {sizeof counts};
    assert_ok(tw_graph_read_back(engine.graph, tw_id("counts"), &counts));
    assert_int_equal(((const uint32_t *)counts.data)[63], 63);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH_BACK_END(any_swapchain_format_and_size_gives_the_picture),
        ENGINE_TEST(a_tiny_window_leaves_room_for_mips, 0, ""),
        ON_EACH_BACK_END(a_pre_rotated_frame_is_the_upright_one_turned),
        ON_EACH_BACK_END(callbacks_may_draw_straight_into_a_pre_rotated_screen),
        ON_EACH_BACK_END(switching_options_compiles_nothing),
        ENGINE_TEST(one_plan_at_a_time_draws_the_same, 0, ""),
        ON_EACH_BACK_END(a_lowered_scale_keeps_the_picture_and_the_memory),
        ON_EACH_BACK_END(a_reloaded_pack_keeps_ids_and_options),
        ON_EACH_BACK_END(steps_have_names_and_times),
        ON_EACH_BACK_END(imports_and_an_upscaler_reach_the_screen),
        ON_EACH_BACK_END(history_counts_frames_and_is_read_back_without_waiting),
        ENGINE_TEST(a_pack_of_version_1_still_draws, 0, " (render passes)"),
        ENGINE_TEST(a_pack_of_version_1_still_draws, 1, " (dynamic)"),
    };
    return cmocka_run_group_tests(tests, engine_open, engine_close);
}

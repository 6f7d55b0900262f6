// What an engine that records its own passes gets, judged by pixels and by the validation layer.
#include "support/threads.h"
#include "tests/runtime/engine.h"

#include <pthread.h>
#include <string.h>

// Inside the scene's quad, and clear of the badge.
#define IN_QUAD 5, 3

static void assert_usual_picture(void) {
    assert_int_equal(engine_pixel(IN_QUAD), RED);
    assert_int_equal(engine_pixel(1, 0), GREEN);
    assert_int_equal(engine_pixel(2, 0), RED);
    assert_int_equal(engine_pixel(WIDTH / 2, 3), BLACK);
    assert_int_equal(engine_pixel(5, HEIGHT / 2), BLACK);
}

static void it_draws_with_the_engines_layouts_and_meshes(void **state) {
    (void)state;
    engine_start("engine");
    engine_frame();
    assert_usual_picture();

    // The depth pass binds positions alone.
    assert_int_equal(tw_graph_pipeline(engine.graph, engine.shadow)->vertex_bindings, 1);
    assert_int_equal(tw_graph_pipeline(engine.graph, engine.material)->vertex_bindings, 3);
    tw_graph_idle(engine.graph);
    tw_read_back_info shadow = {sizeof shadow};
    assert_ok(tw_graph_read_back(engine.graph, tw_id("shadow"), &shadow));
    assert_in_range(((const uint16_t *)shadow.data)[0], 0x3FFF, 0x4000);
    assert_int_equal(((const uint16_t *)shadow.data)[63], 0xFFFF);
}

static uint32_t color_with(tw_pipeline_desc desc) {
    assert_ok(tw_graph_add_pipeline(engine.graph, &desc, &engine.material));
    engine_frame();
    return engine_pixel(IN_QUAD);
}

static void keywords_choose_the_variant(void **state) {
    (void)state;
    engine_start("engine");
    assert_int_equal(color_with(paint_desc("scene", "INVERT")), 0x00FFFF);
    assert_int_equal(color_with(paint_desc("scene", "BLUE=102, MODE=DIM")), 0x330014);
    assert_int_equal(color_with(paint_desc("scene", "SWAP=1")), GREEN);

    tw_pipeline_desc by_id = paint_desc("scene", "SWAP");
    by_id.choice_count = 1;
    by_id.choices = &(tw_keyword_choice){tw_id("BLUE"), 51};
    assert_int_equal(color_with(by_id), 0x00FF33);

    assert_ok(tw_graph_set_keywords(engine.graph, tw_id("grade"), "NO_RED"));
    assert_int_equal(color_with(paint_desc("scene", "BLUE=51")), 0x000033);
}

static void a_pipelines_own_state_replaces_the_passes(void **state) {
    (void)state;
    engine_start("engine");
    tw_pipeline_desc desc = paint_desc("scene", "INVERT");
    desc.blend = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = VK_COLOR_COMPONENT_B_BIT};
    assert_int_equal(color_with(desc), BLUE);
    desc.rasterization = &(VkPipelineRasterizationStateCreateInfo){
        .cullMode = VK_CULL_MODE_FRONT_AND_BACK, .lineWidth = 1};
    assert_int_equal(color_with(desc), BLACK);
    desc.two_sided = true;
    assert_int_equal(color_with(desc), BLUE);
    desc.depth_stencil = &(VkPipelineDepthStencilStateCreateInfo){
        .depthTestEnable = VK_TRUE, .depthCompareOp = VK_COMPARE_OP_GREATER};
    assert_int_equal(color_with(desc), BLACK);
}

// ---- Pipelines of the engine's own making ----

typedef struct own_pipelines {
    VkPipelineLayout layout;
    uint32_t count, forms[4];
    VkPipeline pipelines[4];
} own_pipelines;

static VkPipelineShaderStageCreateInfo load_stage(tw_shader_code *code) {
    tw_pipeline_desc desc = paint_desc("scene", "SWAP BLUE=51");
    assert_ok(tw_graph_load_code(engine.graph, &desc, code));
    VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                       code->bytes, code->words};
    VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = code->stage, .pName = "main",
                                             .pSpecializationInfo = code->specialization};
    assert_int_equal(vkCreateShaderModule(engine.gpu.device, &module, NULL, &stage.module), 0);
    return stage;
}

static VkPipeline make_pipeline(const tw_pass_info *pass, VkPipelineLayout layout) {
    tw_shader_code code[] = {{sizeof *code, VK_SHADER_STAGE_VERTEX_BIT, pass->form},
                             {sizeof *code, VK_SHADER_STAGE_FRAGMENT_BIT, pass->form}};
    VkPipelineShaderStageCreateInfo stages[] = {load_stage(&code[0]), load_stage(&code[1])};
    VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = pass->render_pass ? NULL : pass->rendering,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState = &paint_input,
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
                .scissorCount = 1},
        .pRasterizationState = pass->rasterization,
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = pass->samples},
        .pDepthStencilState = pass->depth_stencil,
        .pColorBlendState = pass->blend,
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0, 2,
                (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}},
        .layout = layout,
        .renderPass = pass->render_pass,
        .subpass = pass->subpass,
    };
    VkPipeline pipeline;
    assert_int_equal(vkCreateGraphicsPipelines(engine.gpu.device, NULL, 1, &info, NULL, &pipeline),
                     0);
    for (size_t i = 0; i < TW_COUNT(stages); i++) {
        vkDestroyShaderModule(engine.gpu.device, stages[i].module, NULL);
        tw_graph_free_code(engine.graph, &code[i]);
    }
    return pipeline;
}

static tw_result draw_with_own(void *user, const tw_pass_context *context) {
    const own_pipelines *own = user;
    for (uint32_t i = 0; i < own->count; i++) {
        if (own->forms[i] != context->pass->form)
            continue;
        vkCmdBindPipeline(context->commands, context->pass->bind_point, own->pipelines[i]);
        engine_draw(context, own->layout, engine.color);
        return TW_RESULT_OK;
    }
    return TW_RESULT_CALLBACK_FAILED;
}

static void own_pipelines_made_at_the_start_serve_every_plan(void **state) {
    const engine_setting *setting = *state;
    engine_start("engine");
    own_pipelines own = {0};
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         NULL,
                                         0,
                                         1,
                                         &engine.set_layout,
                                         1,
                                         &engine_push_range};
    assert_int_equal(vkCreatePipelineLayout(engine.gpu.device, &layout, NULL, &own.layout), 0);
    for (const tw_pass_info *form;
         (form = tw_graph_pass_form(engine.graph, tw_id("scene"), own.count)); own.count++) {
        own.forms[own.count] = form->form;
        own.pipelines[own.count] = make_pipeline(form, own.layout);
    }
    // Only a tiler merges the pass, and only without the halo.
    assert_int_equal(own.count, strcmp(setting->platform, "desktop") == 0 ? 1 : 2);
    assert_ok(tw_graph_set_callback(engine.graph, tw_id("scene"), draw_with_own, &own));

    for (uint32_t frame = 0; frame < 4; frame++) {
        assert_ok(tw_graph_set_option(engine.graph, tw_id("halo"), frame % 2));
        engine.output.extent.width += 2;
        engine_resize();
        engine_frame();
        assert_int_equal(engine_pixel(IN_QUAD), 0x00FF33);
    }
    for (uint32_t i = 0; i < own.count; i++)
        vkDestroyPipeline(engine.gpu.device, own.pipelines[i], NULL);
    vkDestroyPipelineLayout(engine.gpu.device, own.layout, NULL);
}

// ---- Threads and the late present image ----

static void record_step(void *results, uint32_t step, uint32_t worker) {
    (void)worker;
    const uint32_t reversed = engine.frame->step_count - 1 - step;
    ((tw_result *)results)[step] =
        tw_graph_record_steps(engine.graph, engine.commands[reversed], reversed, 1);
}

static void workers_record_steps_in_any_order(void **state) {
    (void)state;
    engine_start("engine");
    for (uint32_t frame = 0; frame < 6; frame++) {
        assert_ok(tw_graph_set_option(engine.graph, tw_id("halo"), frame < 3));
        engine_begin();
        engine_bind_screen();
        tw_result results[MAX_RANGES] = {0};
        assert_in_range(engine.frame->step_count, 3, MAX_RANGES);
        tw_parallel_for(4, engine.frame->step_count, record_step, results);
        for (uint32_t i = 0; i < MAX_RANGES; i++)
            assert_ok(results[i]);
        engine_submit(0, MAX_RANGES);
    }
    assert_usual_picture();
}

static void early_steps_are_submitted_before_the_screen_is_known(void **state) {
    (void)state;
    engine_start("engine");
    for (uint32_t frame = 0; frame < 4; frame++) {
        engine_begin();
        const uint32_t late = engine.frame->first_present_step;
        assert_int_equal(late, tw_graph_pass(engine.graph, tw_id("show"))->step);
        assert_ok(tw_graph_record_steps(engine.graph, engine.commands[0], 0, late));
        engine_submit(0, 1);
        engine_bind_screen();
        assert_ok(tw_graph_record_steps(engine.graph, engine.commands[1], late,
                                        engine.frame->step_count - late));
        engine_submit(1, MAX_RANGES - 1);
    }
    assert_usual_picture();
}

// As when acquiring an image fails, after the early steps have gone to the queue.
static void a_frame_may_stop_before_the_screen(void **state) {
    (void)state;
    engine_start("engine");
    engine_frame();
    engine_begin();
    assert_ok(tw_graph_record_steps(engine.graph, engine.commands[0], 0,
                                    engine.frame->first_present_step));
    engine_submit(0, MAX_RANGES);
    engine_resize();
    for (uint32_t frame = 0; frame < 4; frame++)
        engine_frame();
    assert_usual_picture();
}

typedef struct loading {
    tw_pipeline_id ids[8];
    atomic_uint done;
} loading;

static void *load_materials(void *argument) {
    loading *load = argument;
    for (uint32_t i = 0; i < TW_COUNT(load->ids); i++) {
        char keywords[64];
        snprintf(keywords, sizeof keywords, "INVERT=%u SWAP=%u BLUE=%u", i & 1, i >> 1 & 1,
                 51 * (i >> 2));
        const tw_pipeline_desc desc = paint_desc("scene", keywords);
        tw_graph_add_pipeline(engine.graph, &desc, &load->ids[i]);
        load->done++;
    }
    return NULL;
}

static void threads_compile_while_frames_go_on(void **state) {
    (void)state;
    engine_start("engine");
    static loading loads[2];
    pthread_t threads[TW_COUNT(loads)];
    for (size_t i = 0; i < TW_COUNT(loads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, load_materials, &loads[i]), 0);
    for (uint32_t frame = 0; frame < 24; frame++) {
        const uint32_t done = loads[0].done;
        if (done)
            engine.material = loads[0].ids[done - 1];
        assert_ok(tw_graph_set_option(engine.graph, tw_id("halo"), frame % 2 == 0));
        if (frame % 4 == 0)
            engine_resize();
        engine_frame();
    }
    for (size_t i = 0; i < TW_COUNT(loads); i++)
        pthread_join(threads[i], NULL);
    assert_memory_equal(loads[0].ids, loads[1].ids, sizeof loads[0].ids);
    engine.material = loads[0].ids[6];
    engine_frame();
    assert_int_equal(engine_pixel(IN_QUAD), 0x00FF33);
}

// ---- The engine's device-memory allocator: pieces of one block for each type, at odd offsets ----

typedef struct block_allocator {
    tw_device_memory blocks[VK_MAX_MEMORY_TYPES]; // the offset is the first free byte
    int live;
} block_allocator;

enum { BLOCK_BYTES = 8 << 20 };

static VkResult allocate_piece(void *user, const VkMemoryRequirements *requirements, uint32_t type,
                               bool map, tw_device_memory *memory) {
    block_allocator *allocator = user;
    tw_device_memory *block = &allocator->blocks[type];
    VkDevice device = engine.gpu.device;
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, BLOCK_BYTES, type};
    if (!block->memory)
        assert_int_equal(vkAllocateMemory(device, &info, NULL, &block->memory), 0);
    if (map && !block->mapped)
        assert_int_equal(vkMapMemory(device, block->memory, 0, BLOCK_BYTES, 0, &block->mapped), 0);
    const VkDeviceSize offset =
        (block->offset / requirements->alignment + 3) * requirements->alignment;
    if (offset + requirements->size > BLOCK_BYTES)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    block->offset = offset + requirements->size;
    allocator->live++;
    *memory = (tw_device_memory){block->memory, offset, map ? (char *)block->mapped + offset : NULL,
                                 allocator};
    return VK_SUCCESS;
}

static void free_piece(void *user, const tw_device_memory *memory) {
    ((block_allocator *)user)->live -= memory->handle == user;
}

static void the_engines_allocator_gives_all_memory(void **state) {
    (void)state;
    block_allocator allocator = {0};
    engine.desc.allocate_memory = allocate_piece;
    engine.desc.free_memory = free_piece;
    engine.desc.user = &allocator;
    engine_start("engine");
    engine_frame();
    engine_resize();
    engine_frame();
    assert_usual_picture();
    assert_true(allocator.live > 3);
    tw_graph_destroy(engine.graph);
    engine.graph = NULL;
    assert_int_equal(allocator.live, 0);
    for (uint32_t i = 0; i < VK_MAX_MEMORY_TYPES; i++)
        vkFreeMemory(engine.gpu.device, allocator.blocks[i].memory, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH_BACK_END(it_draws_with_the_engines_layouts_and_meshes),
        ENGINE_TEST(keywords_choose_the_variant, 0, ""),
        ENGINE_TEST(a_pipelines_own_state_replaces_the_passes, 3, ""),
        ON_EACH_BACK_END(own_pipelines_made_at_the_start_serve_every_plan),
        ON_EACH_BACK_END(workers_record_steps_in_any_order),
        ON_EACH_BACK_END(early_steps_are_submitted_before_the_screen_is_known),
        ON_EACH_BACK_END(a_frame_may_stop_before_the_screen),
        ENGINE_TEST(threads_compile_while_frames_go_on, 0, ""),
        ENGINE_TEST(the_engines_allocator_gives_all_memory, 0, ""),
    };
    return cmocka_run_group_tests(tests, engine_open, engine_close);
}

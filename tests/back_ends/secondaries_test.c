// Passes that four threads record into secondary command buffers, in one merged step, against a
// picture that is worked out here. With an argument, local read is tried too.
#include "support/threads.h"
#include "tests/pixels/rig.h"
#include "tests/testing.h"

#include <stdatomic.h>

enum { WIDTH = 16, HEIGHT = 8, COLUMNS = 8, THREADS = 4, LATE = 9, AREA_HEIGHT = 6 };

#define HEADER "#version 450\n#include <tw/pass.glsl>\n"
#define FRAGMENT(value)                                                                      \
    HEADER "layout(location = 0) flat in int mark;\nlayout(location = 0) out vec4 result;\n" \
           "void main() { result = " value " + vec4(mark, 0, 0, 0) / 255; }\n"
#define FULLSCREEN(value) \
    HEADER "layout(location = 0) out vec4 result;\nvoid main() { result = " value "; }\n"

static const char *const files[][2] = {
    // An instance's number is its column, plus eight times its thread.
    {"column.vert",
     "#version 450\nlayout(location = 0) flat out int mark;\nvoid main() {\n"
     "    vec2 corner = vec2(ivec2(0x32, 0x2C) >> gl_VertexIndex & 1);\n"
     "    mark = gl_InstanceIndex;\n"
     "    gl_Position = vec4((mark % 8 + corner.x) / 4 - 1, 2 * corner.y - 1, 0.5, 1);\n}\n"},
    {"paint.frag", FRAGMENT("vec4(0, 0, 0, 1)")},
    {"shift.frag", FRAGMENT("vec4(0, TW_READ(a).r, 0, 1)")},
    {"add.frag", FRAGMENT("TW_READ(b)")},
    {"back.frag", FULLSCREEN("vec4(200, 0, 0, 255) / 255")},
    {"show.frag", FULLSCREEN("vec4(TW_READ(b).rg, TW_READ(a).r, 1)")},
};

static const char *write_frame(uint32_t samples) {
    for (size_t i = 0; i < TW_COUNT(files); i++)
        test_write(files[i][0], files[i][1]);
    return test_write(
        "frame.yaml",
        tw_format(
            test_arena(),
            "tilewright: 1\nshaders:\n"
            "  paint: {vertex: column.vert, fragment: paint.frag}\n"
            "  shift: {vertex: column.vert, fragment: shift.frag}\n"
            "  add: {vertex: column.vert, fragment: add.frag}\n"
            "resources:\n  out: {import: present, format: R8G8B8A8_UNORM}\n"
            "  a: {format: R8G8B8A8_UNORM, samples: %u, clear: [0.2, 0, 0, 1]}\n"
            "  b: {format: R8G8B8A8_UNORM, samples: %u}\n  depth: {depth: 16, samples: %u}\n"
            "passes:\n  - {name: back, color: a, fullscreen: back.frag}\n"
            "  - {name: paint, color: a, shaders: paint, secondary: true, area: [0, 0, 16, 6]}\n"
            "  - {name: shift, color: b, read: a, depth: depth, shaders: shift, secondary: true,\n"
            "     state: {depth_compare: less_or_equal}}\n"
            "  - {name: add, color: b, read: b, shaders: add, secondary: true, skippable: true}\n"
            "  - {name: wipe, color: a, clear: a, shaders: paint, secondary: true}\n"
            "  - {name: inline, color: a, shaders: paint}\n"
            "  - {name: show, color: out, read: [a, b], fullscreen: show.frag}\n",
            samples, samples, samples));
}

// ---- What the threads draw ----

typedef enum pass_number { PAINT, SHIFT, ADD, WIPE, INLINE, PASSES } pass_number;
static const char *const passes[PASSES][2] = {
    {"paint", "paint"}, {"shift", "shift"}, {"add", "add"}, {"wipe", "paint"}, {"inline", "paint"}};

// Bit i: column i. In `paint` and `add` the threads overlap, so their order shows.
static uint32_t columns_of(pass_number pass, uint32_t thread) {
    if (thread == LATE)
        return pass == PAINT ? 0x80 : pass == INLINE ? 0x20 : 0;
    const uint32_t columns[PASSES] = {0x11u << thread | 1, 0x11u << thread, 1u << thread | 0x40,
                                      1u << thread};
    return columns[pass];
}

static uint32_t expected_texel(uint32_t x, uint32_t y, bool adds) {
    static const uint32_t order[] = {0, 1, 2, 3, LATE};
    const uint32_t column = x * COLUMNS / WIDTH;
    uint32_t a = 200, red = 0, green = 0;
    for (pass_number pass = PAINT; pass < PASSES; pass++) {
        a = pass == WIPE ? 51 : a;
        for (size_t i = 0; i < TW_COUNT(order); i++) {
            const uint32_t mark = column + COLUMNS * order[i];
            if (!(columns_of(pass, order[i]) >> column & 1) || (pass == PAINT && y >= AREA_HEIGHT))
                continue;
            if (pass == SHIFT)
                red = mark, green = a;
            else if (pass == ADD)
                red += adds ? mark : 0;
            else
                a = mark;
        }
    }
    return red | green << 8 | a << 16 | 0xFFu << 24;
}

typedef struct painter {
    VkCommandPool pools[THREADS];
    tw_pipeline_id ids[PASSES];
    VkPipeline own; // for `shift`, made from tw_pass_info as an engine would
    // Of the pass that is being recorded.
    const tw_pass_context *context;
    pass_number pass;
    VkCommandBuffer secondaries[THREADS];
    atomic_uint failures;
} painter;

static bool draw(const painter *p, const tw_pass_context *context, uint32_t thread) {
    if (tw_pass_bind_pipeline(context, p->ids[p->pass], NULL) != TW_RESULT_OK)
        return false;
    if (p->pass == SHIFT && thread % 2)
        vkCmdBindPipeline(context->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, p->own);
    for (uint32_t column = 0; column < COLUMNS; column++) {
        if (!(columns_of(p->pass, thread) >> column & 1))
            continue;
        vkCmdDraw(context->commands, 6, 1, 0, column + COLUMNS * thread);
        tw_pass_feedback_barrier(context);
    }
    return true;
}

static void record_share(void *user, uint32_t thread, uint32_t worker) {
    (void)worker;
    painter *p = user;
    tw_pass_context copy = *p->context;
    const VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                              p->pools[thread], VK_COMMAND_BUFFER_LEVEL_SECONDARY,
                                              1};
    p->failures += vkAllocateCommandBuffers(rig_gpu()->device, &info, &copy.commands) ||
                   tw_pass_begin_secondary(&copy) || !draw(p, &copy, thread) ||
                   tw_pass_end_secondary(&copy);
    p->secondaries[thread] = copy.commands;
}

static tw_result on_pass(void *user, const tw_pass_context *context) {
    painter *p = user;
    p->context = context;
    for (p->pass = PAINT; tw_id(passes[p->pass][0]) != context->pass->id;)
        p->pass++;
    assert_int_equal(context->pass->inheritance == NULL, p->pass == INLINE);
    assert_true(draw(p, context, LATE)); // it is recorded first, and runs last
    if (p->pass == INLINE)
        return TW_RESULT_OK;
    tw_parallel_for(THREADS, THREADS, record_share, p);
    assert_int_equal(p->failures, 0);
    assert_int_equal(tw_pass_execute(context, 1, p->secondaries), TW_RESULT_OK);
    return tw_pass_execute(context, THREADS - 1, p->secondaries + 1);
}

// ---- Setting up ----

static VkPipelineShaderStageCreateInfo load_stage(tw_graph *graph, VkShaderStageFlagBits stage) {
    const tw_pipeline_desc desc = {sizeof desc, tw_id("shift"), tw_id("shift")};
    tw_shader_code code = {sizeof code, stage};
    assert_int_equal(tw_graph_load_code(graph, &desc, &code), TW_RESULT_OK);
    const VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                             code.bytes, code.words};
    VkPipelineShaderStageCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                            .stage = stage, .pName = "main"};
    assert_int_equal(vkCreateShaderModule(rig_gpu()->device, &module, NULL, &info.module), 0);
    tw_graph_free_code(graph, &code);
    return info;
}

static VkPipeline make_own_pipeline(tw_graph *graph, VkPipelineLayout layout) {
    const tw_pass_info *pass = tw_graph_pass_form(graph, tw_id("shift"), 0);
    const VkPipelineShaderStageCreateInfo stages[] = {
        load_stage(graph, VK_SHADER_STAGE_VERTEX_BIT),
        load_stage(graph, VK_SHADER_STAGE_FRAGMENT_BIT)};
    const VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = pass->samples};
    const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0, TW_COUNT(states), states};
    const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .pNext = pass->render_pass ? NULL : pass->rendering,
                                               .stageCount = TW_COUNT(stages),
                                               .pStages = stages,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = pass->rasterization,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = pass->depth_stencil,
                                               .pColorBlendState = pass->blend,
                                               .pDynamicState = &dynamic,
                                               .layout = layout,
                                               .renderPass = pass->render_pass,
                                               .subpass = pass->subpass};
    VkPipeline pipeline;
    assert_int_equal(vkCreateGraphicsPipelines(rig_gpu()->device, NULL, 1, &info, NULL, &pipeline),
                     VK_SUCCESS);
    for (size_t i = 0; i < TW_COUNT(stages); i++)
        vkDestroyShaderModule(rig_gpu()->device, stages[i].module, NULL);
    return pipeline;
}

static void prepare(painter *p, tw_graph *graph) {
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = rig_gpu()->queue_family};
    for (uint32_t i = 0; i < THREADS; i++)
        assert_int_equal(vkCreateCommandPool(rig_gpu()->device, &pool, NULL, &p->pools[i]), 0);
    for (pass_number i = PAINT; i < PASSES; i++) {
        const tw_pipeline_desc desc = {sizeof desc, tw_id(passes[i][0]), tw_id(passes[i][1])};
        assert_int_equal(tw_graph_add_pipeline(graph, &desc, &p->ids[i]), TW_RESULT_OK);
        assert_int_equal(tw_graph_set_callback(graph, desc.pass, on_pass, p), TW_RESULT_OK);
    }
    p->own = make_own_pipeline(graph, tw_graph_pipeline(graph, p->ids[SHIFT])->layout);
}

static void play(rig_options options, uint32_t samples) {
    options.labels = true;
    rig *playing = rig_start(write_frame(samples), &options, (VkExtent2D){WIDTH, HEIGHT});
    tw_graph *graph = rig_graph(playing);
    const tw_pass_info *shift = tw_graph_pass(graph, tw_id("shift"));
    assert_int_equal(shift->attachment_locations != NULL, options.backend == TW_BACKEND_LOCAL_READ);
    assert_int_equal(shift->step == tw_graph_pass(graph, tw_id("back"))->step,
                     options.backend != TW_BACKEND_DYNAMIC);
    painter p = {0};
    prepare(&p, graph);
    // The second round begins again the command buffers that the first has run.
    for (int adds = 0; adds < 2; adds++) {
        assert_int_equal(tw_graph_skip_pass(graph, tw_id("add"), !adds), TW_RESULT_OK);
        for (int frame = 0; frame < 3; frame++)
            rig_record(playing);
        rig_finish(playing);
        const uint32_t *texels = rig_look(playing, "out");
        for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
            assert_int_equal(texels[i], expected_texel(i % WIDTH, i / WIDTH, adds));
    }
    vkDestroyPipeline(rig_gpu()->device, p.own, NULL);
    for (uint32_t i = 0; i < THREADS; i++)
        vkDestroyCommandPool(rig_gpu()->device, p.pools[i], NULL);
    rig_stop(playing);
}

static void play_all(const char *platform, tw_backend backend) {
    play((rig_options){platform, .backend = backend}, 1);
    play((rig_options){platform, .backend = backend, .poison = true, .in_pieces = true}, 1);
    play((rig_options){platform, .backend = backend, .poison = true}, 4);
    play((rig_options){platform, .backend = backend, .screen = {1}}, 1);
}

static void in_a_render_pass(void **state) {
    (void)state;
    play_all("adreno-750", TW_BACKEND_RENDER_PASS);
}

static void under_dynamic_rendering(void **state) {
    (void)state;
    play_all("desktop", TW_BACKEND_DYNAMIC);
}

static void under_local_read(void **state) {
    (void)state;
    play_all("adreno-750", TW_BACKEND_LOCAL_READ);
}

int main(int count, char **arguments) {
    (void)arguments;
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_a_render_pass),
                                       cmocka_unit_test(under_dynamic_rendering),
                                       cmocka_unit_test(under_local_read)};
    return _cmocka_run_group_tests("secondaries", tests, TW_COUNT(tests) - (count < 2),
                                   rig_open_device, rig_close_device);
}

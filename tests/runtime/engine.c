#include "tests/runtime/engine.h"

#include <string.h>

#define LAYOUT VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define MAX_SCREENS (16 * SCREEN_COUNT)
#define assert_vulkan(call) assert_int_equal(call, VK_SUCCESS)

engine_state engine;
engine_setting engine_settings[] = {{"mali-g76", TW_BACKEND_RENDER_PASS},
                                    {"mali-g76", TW_BACKEND_DYNAMIC},
                                    {"desktop", TW_BACKEND_RENDER_PASS},
                                    {"desktop", TW_BACKEND_DYNAMIC}};
// More than the shader needs, as an engine's shared layouts have.
const VkPushConstantRange engine_push_range = {VK_SHADER_STAGE_ALL_GRAPHICS, 0, 64};
static const VkDescriptorSetLayoutBinding bindings[] = {
    {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1, VK_SHADER_STAGE_ALL_GRAPHICS},
    {5, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_FRAGMENT_BIT}};
static const VkDescriptorSetLayoutCreateInfo layout_info = {
    VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 2, .pBindings = bindings};
static const float quad[] = {-1, -1, 0, -1, -1, 0, 0, -1, 0, 0, -1, 0, /* its tint: */ 1, 1, 1, 1};

static tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
static const engine_setting *setting;
static tw_gpu_buffer mesh;
static VkDescriptorSet set;
static VkCommandPool pools[MAX_RANGES];
static VkCommandBuffer commands[TW_MAX_FRAMES_IN_FLIGHT][MAX_RANGES];
static VkFence fences[TW_MAX_FRAMES_IN_FLIGHT];
static tw_gpu_image screens[MAX_SCREENS]; // the last SCREEN_COUNT are in use
static uint32_t screen_count, frame_count;
static const tw_gpu_image *shown;

static void assert_valid(bool succeeded) {
    if (succeeded && !engine.gpu.messages)
        return;
    tw_diagnostics_print(&diagnostics, stderr);
    tw_diagnostics_free(&diagnostics);
    diagnostics = (tw_diagnostics)TW_DIAGNOSTICS_INIT;
    engine.gpu.messages = 0;
    fail_msg("Vulkan failed, or its validation layer spoke");
}

static void create_commands(VkDevice device) {
    for (uint32_t range = 0; range < MAX_RANGES; range++) {
        VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                        VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                        engine.gpu.queue_family};
        assert_vulkan(vkCreateCommandPool(device, &pool, NULL, &pools[range]));
        VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                              pools[range], .commandBufferCount = 1};
        for (uint32_t slot = 0; slot < TW_MAX_FRAMES_IN_FLIGHT; slot++)
            assert_vulkan(vkAllocateCommandBuffers(device, &buffer, &commands[slot][range]));
    }
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL,
                               VK_FENCE_CREATE_SIGNALED_BIT};
    for (uint32_t slot = 0; slot < TW_MAX_FRAMES_IN_FLIGHT; slot++)
        assert_vulkan(vkCreateFence(device, &fence, NULL, &fences[slot]));
}

int engine_open(void **state) {
    (void)state;
    tw_gpu *gpu = &engine.gpu;
    tw_pack *pack = open_pack("engine", "desktop");
    assert_valid(tw_gpu_open(gpu, &(tw_gpu_options){.validate = true, .pack = pack}, &diagnostics));
    tw_pack_close(pack);
    assert_valid(tw_gpu_create_buffer(gpu, sizeof quad, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, &mesh));
    memcpy(mesh.bytes, quad, sizeof quad);
    assert_vulkan(vkCreateDescriptorSetLayout(gpu->device, &layout_info, NULL, &engine.set_layout));
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 8},
                                          {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 8},
                                          {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 64},
                                          {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 64}};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 64,
                                       .poolSizeCount = TW_COUNT(sizes), .pPoolSizes = sizes};
    assert_vulkan(vkCreateDescriptorPool(gpu->device, &pool, NULL, &engine.set_pool));
    create_commands(gpu->device);
    return 0;
}

int engine_close(void **state) {
    (void)state;
    VkDevice device = engine.gpu.device;
    for (uint32_t i = 0; i < MAX_RANGES; i++)
        vkDestroyCommandPool(device, pools[i], NULL);
    for (uint32_t i = 0; i < TW_MAX_FRAMES_IN_FLIGHT; i++)
        vkDestroyFence(device, fences[i], NULL);
    vkDestroyDescriptorPool(device, engine.set_pool, NULL);
    vkDestroyDescriptorSetLayout(device, engine.set_layout, NULL);
    tw_gpu_destroy_buffer(&engine.gpu, &mesh);
    assert_valid(tw_gpu_close(&engine.gpu));
    tw_diagnostics_free(&diagnostics);
    return 0;
}

void engine_draw(const tw_pass_context *context, VkPipelineLayout layout, const float color[4]) {
    tw_constants constants;
    if (tw_graph_allocate_constants(context->graph, 4 * sizeof(float), &constants))
        return;
    memcpy(constants.data, color, 4 * sizeof(float));
    const float *turn =
        engine.desc.flags & TW_GRAPH_TURN_CALLBACKS ? (float[]){1, 0, 0, 1} : context->rotation;
    const float pushed[] = {turn[0], turn[1], turn[2], turn[3], 0.25f};
    VkCommandBuffer out = context->commands;
    vkCmdPushConstants(out, layout, engine_push_range.stageFlags, 0, sizeof pushed, pushed);
    vkCmdBindDescriptorSets(out, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &set, 1,
                            &constants.offset);
    vkCmdBindVertexBuffers(out, 0, 2, (VkBuffer[]){mesh.buffer, mesh.buffer},
                           (VkDeviceSize[]){0, 12 * sizeof(float)});
    vkCmdDraw(out, 6, 1, 0, 0);
}

static tw_result on_pass(void *user, const tw_pass_context *context) {
    (void)user;
    const tw_pass_id pass = context->pass->id;
    const bool is_badge = pass == tw_id("badge");
    tw_pipeline_id id = is_badge ? engine.badge : 0;
    if (pass == tw_id("scene") || pass == tw_id("shadow"))
        id = pass == tw_id("scene") ? engine.material : engine.shadow;
    const tw_pipeline_info *pipeline = NULL;
    tw_result result = id ? tw_pass_bind_pipeline(context, id, &pipeline) : TW_RESULT_OK;
    if (pipeline)
        engine_draw(context, pipeline->layout, is_badge ? (float[]){0, 1, 0, 1} : engine.color);
    return result;
}

static tw_result on_shader(void *user, const tw_pack *pack, tw_shader_id shader,
                           tw_shader_setup *setup) {
    (void)user, (void)pack;
    if (shader == tw_id("paint"))
        *setup = (tw_shader_setup){{engine.set_layout}, {&layout_info}, 1, &engine_push_range};
    return TW_RESULT_OK;
}

int engine_before_test(void **state) {
    const tw_gpu *gpu = &engine.gpu;
    setting = *state;
    engine.output = (tw_output_desc){
        sizeof engine.output, {WIDTH, HEIGHT}, VK_FORMAT_R8G8B8A8_UNORM, .final_layout = LAYOUT};
    engine.desc = (tw_graph_desc){.struct_size = sizeof engine.desc,
                                  .loader = vkGetInstanceProcAddr,
                                  .instance = gpu->instance,
                                  .physical_device = gpu->physical_device,
                                  .device = gpu->device,
                                  .api_version = gpu->api_version,
                                  .device_info = &gpu->device_info,
                                  .output = &engine.output,
                                  .backend = setting->backend,
                                  .frames_in_flight = 3,
                                  .on_pass = on_pass,
                                  .on_shader = on_shader};
    memcpy(engine.color, (float[]){1, 0, 0, 1}, sizeof engine.color);
    return 0;
}

int engine_after_test(void **state) {
    (void)state;
    vkDeviceWaitIdle(engine.gpu.device);
    for (uint32_t i = 0; i < MAX_RANGES; i++)
        vkResetCommandPool(engine.gpu.device, pools[i], 0);
    vkResetDescriptorPool(engine.gpu.device, engine.set_pool, 0);
    tw_graph_destroy(engine.graph);
    tw_pack_close(engine.pack);
    engine.graph = NULL;
    engine.pack = NULL;
    while (screen_count)
        tw_gpu_destroy_image(&engine.gpu, &screens[--screen_count]);
    frame_count = 0;
    assert_valid(true);
    assert_string_equal(take_messages(), "");
    assert_int_equal(heap.live_blocks, 0);
    return 0;
}

static void create_screens(void) {
    tw_gpu_image_info info = {engine.output.format, engine.output.extent.width,
                              engine.output.extent.height,
                              tw_pack_requirements(engine.pack)->present_usage};
    assert_true(screen_count < MAX_SCREENS);
    for (uint32_t i = 0; i < SCREEN_COUNT; i++)
        assert_valid(tw_gpu_create_image(&engine.gpu, &info, &screens[screen_count++]));
}

static void create_materials(void) {
    tw_pipeline_id *ids[] = {&engine.shadow, &engine.material, &engine.badge};
    const char *passes[] = {"shadow", "scene", "badge"};
    for (size_t i = 0; i < TW_COUNT(ids); i++) {
        tw_pipeline_desc desc = paint_desc(passes[i], NULL);
        assert_ok(tw_graph_add_pipeline(engine.graph, &desc, ids[i]));
    }
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                        engine.set_pool, 1, &engine.set_layout};
    assert_vulkan(vkAllocateDescriptorSets(engine.gpu.device, &info, &set));
    VkDescriptorBufferInfo ring = {tw_graph_constant_buffer(engine.graph), 0, 4 * sizeof(float)};
    VkWriteDescriptorSet writes[2];
    for (size_t i = 0; i < TW_COUNT(writes); i++)
        writes[i] = (VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = set,
                                           .dstBinding = bindings[i].binding,
                                           .descriptorCount = 1,
                                           .descriptorType = bindings[i].descriptorType,
                                           .pBufferInfo = &ring};
    vkUpdateDescriptorSets(engine.gpu.device, TW_COUNT(writes), writes, 0, NULL);
}

void engine_start(const char *frame) {
    engine_start_with(open_pack(frame, setting->platform));
}

void engine_start_with(tw_pack *pack) {
    engine.desc.pack = engine.pack = pack;
    create_screens();
    assert_ok(tw_graph_create(&engine.desc, &engine.graph));
    if (tw_pack_find(engine.pack, TW_ID_SHADER, "paint"))
        create_materials();
}

void engine_resize(void) {
    create_screens();
    assert_ok(tw_graph_resize(engine.graph, &engine.output));
}

void engine_begin(void) {
    const uint32_t slot = frame_count % engine.desc.frames_in_flight;
    assert_vulkan(vkWaitForFences(engine.gpu.device, 1, &fences[slot], VK_TRUE, UINT64_MAX));
    assert_ok(tw_graph_begin_frame(engine.graph, &engine.frame));
    assert_int_equal(engine.frame->slot, slot);
    engine.commands = commands[slot];
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    for (uint32_t i = 0; i < MAX_RANGES; i++)
        assert_vulkan(vkBeginCommandBuffer(engine.commands[i], &info));
}

void engine_bind_screen(void) {
    shown = &screens[screen_count - 1 - frame_count % SCREEN_COUNT];
    assert_ok(tw_graph_bind_present(engine.graph, shown->image));
}

void engine_submit(uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++)
        assert_vulkan(vkEndCommandBuffer(engine.commands[i]));
    VkFence fence = VK_NULL_HANDLE;
    if (first + count == MAX_RANGES) {
        fence = fences[frame_count++ % engine.desc.frames_in_flight];
        assert_vulkan(vkResetFences(engine.gpu.device, 1, &fence));
    }
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = count,
                           .pCommandBuffers = engine.commands + first};
    assert_valid(vkQueueSubmit(engine.gpu.queue, 1, &submit, fence) == VK_SUCCESS);
}

void engine_frame(void) {
    engine_begin();
    engine_bind_screen();
    assert_ok(tw_graph_record(engine.graph, engine.commands[0]));
    engine_submit(0, MAX_RANGES);
}

uint32_t engine_pixel(uint32_t x, uint32_t y) {
    tw_gpu_buffer copy;
    assert_true(x < shown->info.width && y < shown->info.height);
    assert_valid(
        tw_gpu_create_buffer(&engine.gpu, 4 * shown->info.width * shown->info.height, 0, &copy));
    tw_gpu_read_image(tw_gpu_begin(&engine.gpu), shown, LAYOUT, &copy);
    assert_valid(tw_gpu_submit(&engine.gpu));
    uint32_t texel = ((const uint32_t *)copy.bytes)[y * shown->info.width + x];
    tw_gpu_destroy_buffer(&engine.gpu, &copy);
    if (shown->info.format == VK_FORMAT_A2B10G10R10_UNORM_PACK32)
        return (texel >> 2 & 0xFF) << 16 | (texel >> 12 & 0xFF) << 8 | (texel >> 22 & 0xFF);
    if (shown->info.format == VK_FORMAT_B8G8R8A8_UNORM)
        return texel & 0xFFFFFF;
    return (texel & 0xFF) << 16 | (texel & 0xFF00) | (texel >> 16 & 0xFF);
}

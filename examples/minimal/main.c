// An engine's renderer, with its own descriptor layout and mesh, that takes its frame and shaders
// from a pack. The numbered comments are all that Tilewright asks of it. Escape closes the window.
#include "engine.h"
#include "frame_pack.h"

#include <stdbool.h>
#include <string.h>
#include <tilewright/tilewright.h>

typedef struct draw_constants {
    float aspect, angle, x, padding;
} draw_constants;

static const VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                                                     1, VK_SHADER_STAGE_VERTEX_BIT};
static const VkDescriptorSetLayoutCreateInfo layout_info = {
    INFO(DESCRIPTOR_SET_LAYOUT_CREATE), .bindingCount = 1, .pBindings = &binding};

static engine e;
static VkDescriptorSetLayout set_layout;
static VkDescriptorPool set_pool;
static VkDescriptorSet set;
static tw_pack *pack;
static tw_graph *graph;
static tw_pipeline_id materials[2], tonemap;

static void on_message(void *stream, tw_result result, const char *text) {
    fprintf(stream, "%s [%s]\n", text, tw_result_name(result));
}

// 4. Give shaders your own layouts. They are checked against what each shader declares.
static tw_result on_shader(void *user, const tw_pack *in, tw_shader_id id, tw_shader_setup *setup) {
    (void)user, (void)in, (void)id;
    setup->set_layouts[0] = set_layout;
    setup->set_infos[0] = &layout_info;
    return TW_RESULT_OK;
}

// 7. Record your passes. Barriers, the render pass and the viewport are there already.
static tw_result draw_scene(void *user, const tw_pass_context *context) {
    (void)user;
    VkExtent2D view = context->upright_extent;
    vkCmdBindVertexBuffers(context->commands, 0, 1, &e.mesh, &(VkDeviceSize){0});
    for (int i = 0; i < 2; i++) {
        draw_constants draw = {.aspect = (float)view.width / (float)view.height,
                               .angle = (float)glfwGetTime(),
                               .x = (float)i - 0.5f};
        tw_constants ring;
        CHECK(tw_graph_allocate_constants(graph, sizeof draw, &ring));
        memcpy(ring.data, &draw, sizeof draw);

        const tw_pipeline_info *pipeline;
        CHECK(tw_pass_bind_pipeline(context, materials[i], &pipeline));
        vkCmdBindDescriptorSets(context->commands, pipeline->bind_point, pipeline->layout, 0, 1,
                                &set, 1, &ring.offset);
        vkCmdDraw(context->commands, 6, 1, 0, 0);
    }
    return TW_RESULT_OK;
}

// Binding a pipeline also binds what the pass lists: here `hdr`, as a subpass input or a texture.
static tw_result draw_tonemap(void *user, const tw_pass_context *context) {
    (void)user;
    CHECK(tw_pass_bind_pipeline(context, tonemap, NULL));
    vkCmdDraw(context->commands, 3, 1, 0, 0);
    return TW_RESULT_OK;
}

static tw_output_desc create_swapchain(void) {
    VkSwapchainCreateInfoKHR info =
        engine_create_swapchain(&e, tw_pack_requirements(pack)->present_usage);
    return (tw_output_desc){sizeof(tw_output_desc), info.imageExtent, info.imageFormat,
                            info.preTransform};
}

static void create_graph(void) {
    // 2. Let the pack add the features and extensions that it needs to your device.
    uint32_t version = tw_pack_requirements(pack)->api_version;
    engine_open_window(&e, version);
    const char *extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    VkDeviceQueueCreateInfo queue = {INFO(DEVICE_QUEUE_CREATE), NULL, 0, 0, 1, &(float){1}};
    VkDeviceCreateInfo info = {INFO(DEVICE_CREATE), NULL, 0, 1, &queue, 0, NULL, 1, &extension};
    tw_adapter_desc adapter = {sizeof adapter, vkGetInstanceProcAddr, e.instance, e.gpu, version};
    tw_device_additions additions;
    CHECK(tw_pack_prepare_device(pack, &adapter, &info, &additions));
    engine_create_device(&e, &info);
    CHECK(vkCreateDescriptorSetLayout(e.device, &layout_info, NULL, &set_layout));

    // 3. Put the pack on the device, and say who records each pass.
    tw_output_desc output = create_swapchain();
    tw_graph_desc desc = {.struct_size = sizeof desc,
                          .pack = pack,
                          .loader = vkGetInstanceProcAddr,
                          .instance = e.instance,
                          .physical_device = e.gpu,
                          .device = e.device,
                          .api_version = version,
                          .flags = TW_GRAPH_TURN_CALLBACKS, // they use only the pack's shaders
                          .device_info = &info,
                          .output = &output,
                          .frames_in_flight = FRAMES_IN_FLIGHT,
                          .on_shader = on_shader};
    CHECK(tw_graph_create(&desc, &graph));
    CHECK(tw_graph_set_callback(graph, tw_id("scene"), draw_scene, NULL));
    CHECK(tw_graph_set_callback(graph, tw_id("tonemap"), draw_tonemap, NULL));
}

// 5. Ask for pipelines by pass, shader and keywords. The ids last as long as the graph.
static void create_materials(void) {
    VkVertexInputBindingDescription stream = {0, 3 * sizeof(float)};
    VkVertexInputAttributeDescription position = {0, 0, VK_FORMAT_R32G32B32_SFLOAT};
    VkPipelineVertexInputStateCreateInfo input = {0, NULL, 0, 1, &stream, 1, &position};
    VkPipelineInputAssemblyStateCreateInfo strip = {.topology =
                                                        VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    tw_pipeline_desc gem = {sizeof gem, tw_id("scene"), tw_id("gem"), .vertex_input = &input,
                            .input_assembly = &strip};
    CHECK(tw_graph_add_pipeline(graph, &gem, &materials[0]));
    gem.keywords = "STRIPES TINT=JADE";
    CHECK(tw_graph_add_pipeline(graph, &gem, &materials[1]));
    tw_pipeline_desc last = {sizeof last, tw_id("tonemap"), tw_id("tonemap")};
    CHECK(tw_graph_add_pipeline(graph, &last, &tonemap));
}

// The one descriptor points into the graph's ring of constants, and each draw gives its offset.
static void create_set(void) {
    VkDescriptorPoolSize size = {binding.descriptorType, 1};
    VkDescriptorPoolCreateInfo pool = {INFO(DESCRIPTOR_POOL_CREATE), NULL, 0, 1, 1, &size};
    CHECK(vkCreateDescriptorPool(e.device, &pool, NULL, &set_pool));
    VkDescriptorSetAllocateInfo info = {INFO(DESCRIPTOR_SET_ALLOCATE), NULL, set_pool, 1,
                                        &set_layout};
    CHECK(vkAllocateDescriptorSets(e.device, &info, &set));
    VkDescriptorBufferInfo ring = {tw_graph_constant_buffer(graph), 0, sizeof(draw_constants)};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = set,
                                  .descriptorCount = 1, .descriptorType = size.type,
                                  .pBufferInfo = &ring};
    vkUpdateDescriptorSets(e.device, 1, &write, 0, NULL);
}

// False if the swapchain no longer fits the window.
static bool draw_frame(void) {
    static uint32_t slot, image;
    VkCommandBuffer commands = e.commands[slot];
    CHECK(vkWaitForFences(e.device, 1, &e.finished[slot], VK_TRUE, UINT64_MAX));
    if (vkAcquireNextImageKHR(e.device, e.swapchain, UINT64_MAX, e.acquired[slot], 0, &image) < 0)
        return false;
    CHECK(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){INFO(COMMAND_BUFFER_BEGIN)}));

    // 6. Begin, bind the swapchain's image and record. You submit and present as you always have.
    const tw_frame_info *frame;
    CHECK(tw_graph_begin_frame(graph, &frame));
    CHECK(tw_graph_bind_present(graph, e.images[image]));
    CHECK(tw_graph_record(graph, commands));

    VkSubmitInfo submit = {
        INFO(SUBMIT),   NULL, 1, &e.acquired[slot], &frame->present_wait_stages, 1, &commands, 1,
        &e.drawn[image]};
    CHECK(vkEndCommandBuffer(commands));
    CHECK(vkResetFences(e.device, 1, &e.finished[slot]));
    CHECK(vkQueueSubmit(e.queue, 1, &submit, e.finished[slot]));
    slot = (slot + 1) % FRAMES_IN_FLIGHT;
    VkPresentInfoKHR present = {
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, NULL, 1, &e.drawn[image], 1, &e.swapchain, &image};
    return vkQueuePresentKHR(e.queue, &present) == VK_SUCCESS;
}

int main(void) {
    // 1. Open the pack, which tilewright_add_pack() has built into the program.
    tw_pack_desc desc = {sizeof desc, frame_pack, frame_pack_size, NULL, on_message, stderr};
    CHECK(tw_pack_open(&desc, &pack));
    create_graph();
    create_materials();
    create_set();

    int shown[2], size[2];
    glfwGetFramebufferSize(e.window, &shown[0], &shown[1]);
    while (!glfwWindowShouldClose(e.window) && !glfwGetKey(e.window, GLFW_KEY_ESCAPE)) {
        glfwPollEvents();
        glfwGetFramebufferSize(e.window, &size[0], &size[1]);
        if (size[0] == 0 || size[1] == 0) {
            glfwWaitEvents();
        } else if (memcmp(size, shown, sizeof size) != 0 || !draw_frame()) {
            // 8. Tell the graph of each new swapchain.
            tw_output_desc output = create_swapchain();
            CHECK(tw_graph_resize(graph, &output));
            memcpy(shown, size, sizeof size);
        }
    }

    // 9. Destroy the graph once the GPU has finished with it.
    vkDeviceWaitIdle(e.device);
    tw_graph_destroy(graph);
    tw_pack_close(pack);
    vkDestroyDescriptorPool(e.device, set_pool, NULL);
    vkDestroyDescriptorSetLayout(e.device, set_layout, NULL);
    engine_close(&e);
    return 0;
}

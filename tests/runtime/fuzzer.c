// Whatever the reader lets through must be harmless to the runtime too. libFuzzer enters here.
#include "tests/runtime/fuzzer.h"

#include "tests/pack/exercise.h"
#include "tests/runtime/fake.h"

#include <stdlib.h>
#include <string.h>

#define MOST 4u // of anything that a pack may have very many of

static volatile size_t characters_read;

static void on_message(void *user, tw_result result, const char *text) {
    (void)user, (void)result;
    characters_read += strlen(text);
}

static void *VKAPI_CALL allocate(void *user, size_t size, size_t alignment,
                                 VkSystemAllocationScope scope) {
    (void)user, (void)alignment, (void)scope;
    return size <= 4u << 20 ? malloc(size) : NULL;
}

static void VKAPI_CALL release(void *user, void *memory) {
    (void)user;
    free(memory);
}

static tw_result on_pass(void *user, const tw_pass_context *context) {
    (void)user;
    const tw_pass_info *pass = context->pass;
    tw_resource_info use = {sizeof use};
    for (uint32_t i = 0; i < pass->use_count; i++) {
        if (tw_pass_use(context, i, &use) == TW_RESULT_OK)
            characters_read += strlen(use.name);
    }
    for (uint32_t i = 0; i < pass->layer_count; i++)
        characters_read += strlen(pass->layers[i]);
    static const VkVertexInputBindingDescription binding = {0, 12};
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT}, {1, 0, VK_FORMAT_R32G32B32_SFLOAT}};
    const VkPipelineVertexInputStateCreateInfo input = {0, NULL, 0, 1, &binding, 2, attributes};
    for (uint32_t i = 0; i < pass->shader_count && i < MOST; i++) {
        // The fixture's rule removes this variant, unless the pass has lights.
        const char *keywords = context->frame->number % 2 ? "SHADOWS=PCF" : NULL;
        const tw_pipeline_desc desc = {sizeof desc, pass->id, pass->shaders[i], keywords,
                                       .vertex_input = &input};
        tw_pipeline_id id;
        if (tw_graph_add_pipeline(context->graph, &desc, &id) == TW_RESULT_OK)
            tw_pass_bind_pipeline(context, id, NULL);
    }
    return TW_RESULT_OK;
}

static tw_result after_step(void *user, const tw_step_context *context) {
    (void)user;
    tw_resource_info output = {sizeof output};
    for (uint32_t i = 0; i < context->output_count && i < MOST; i++)
        tw_step_output(context, i, &output, NULL);
    return TW_RESULT_OK;
}

static void draw(tw_graph *graph, const tw_pack *pack) {
    const tw_frame_info *frame;
    if (tw_graph_begin_frame(graph, &frame) != TW_RESULT_OK)
        return;
    for (uint32_t i = 0; i < tw_pack_count(pack, TW_ID_RESOURCE) && i < 4 * MOST; i++) {
        const tw_resource_id id = tw_pack_id(pack, TW_ID_RESOURCE, i);
        tw_resource_info info = {sizeof info};
        if (tw_graph_resource(graph, id, &info) != TW_RESULT_OK)
            continue;
        tw_read_back_info copy = {sizeof copy};
        if (info.read_back && tw_graph_read_back(graph, id, &copy) == TW_RESULT_OK && copy.size)
            characters_read += ((const volatile uint8_t *)copy.data)[copy.size - 1];
        if (info.resizable)
            tw_graph_set_buffer_size(graph, id, 2 * info.buffer_bytes);
        if (info.origin == TW_ORIGIN_IMPORTED)
            tw_graph_import(
                graph, id,
                &(tw_import_desc){
                    sizeof(tw_import_desc), fake_handle(VK_OBJECT_TYPE_IMAGE),
                    VK_IMAGE_LAYOUT_GENERAL, .buffer = fake_handle(VK_OBJECT_TYPE_BUFFER),
                    .extent = {info.resizable * 24, 12}, .bytes = info.resizable * 64ull});
    }
    tw_graph_bind_present(graph, fake_handle(VK_OBJECT_TYPE_IMAGE));
    VkCommandBuffer commands = fake_handle(VK_OBJECT_TYPE_COMMAND_BUFFER);
    for (uint32_t i = 0; i < frame->submission_count; i++)
        tw_graph_record_submission(graph, commands, i);
}

static void play_graph(const tw_pack *pack, tw_backend backend, uint32_t flags) {
    static const tw_queues_desc queues = {sizeof queues, 0, 1};
    tw_graph_desc desc = fake_graph_desc(pack);
    desc.queues = backend == TW_BACKEND_DYNAMIC ? &queues : NULL;
    desc.backend = backend;
    desc.flags = flags;
    desc.frames_in_flight = 1;
    desc.on_pass = on_pass;
    desc.after_step = after_step;
    tw_graph *graph;
    if (tw_graph_create(&desc, &graph) != TW_RESULT_OK)
        return;
    draw(graph, pack);
    if (tw_pack_count(pack, TW_ID_REPEAT)) {
        tw_graph_skip_pass(graph, tw_id("draw"), true);
        draw(graph, pack);
        tw_graph_set_turns(graph, tw_pack_id(pack, TW_ID_REPEAT, 0), 0);
    }
    tw_graph_set_scale(graph, tw_pack_id(pack, TW_ID_SCALE, 0), 0.25f);
    for (uint32_t i = 0; i < tw_pack_count(pack, TW_ID_OPTION) && i < MOST; i++) {
        const tw_option_id id = tw_pack_id(pack, TW_ID_OPTION, i);
        const tw_option_info *option = tw_pack_option(pack, id);
        for (uint32_t value = 0; option && value < option->value_count && value < MOST; value++) {
            tw_graph_set_option(graph, id, tw_value_id(option->values[value]));
            draw(graph, pack);
        }
    }
    tw_graph_prepare_options(graph, NULL);
    char usage[512];
    tw_graph_write_usage(graph, usage, sizeof usage);
    tw_graph_warm_up(graph, usage, strlen(usage));
    tw_graph_resize(graph, &(tw_output_desc){sizeof(tw_output_desc),
                                             {30, 50},
                                             .transform = VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR});
    if (backend == TW_BACKEND_DYNAMIC)
        tw_graph_reload(graph, pack);
    draw(graph, pack);
    tw_graph_destroy(graph);
}

tw_result play_pack(const void *bytes, size_t size) {
    static const VkAllocationCallbacks allocator = {NULL, allocate, NULL, release};
    tw_pack *pack;
    const tw_result result = tw_pack_open(
        &(tw_pack_desc){sizeof(tw_pack_desc), bytes, size, &allocator, on_message}, &pack);
    if (result != TW_RESULT_OK)
        return result;
    fake_reset();
    const tw_adapter_desc adapter = fake_adapter();
    tw_device_additions additions;
    tw_pack_prepare_device(pack, &adapter, &(VkDeviceCreateInfo){0}, &additions);
    play_graph(pack, TW_BACKEND_RENDER_PASS, TW_GRAPH_TIMESTAMPS);
    play_graph(pack, TW_BACKEND_DYNAMIC, TW_GRAPH_POISON);
    fake.extensions[0] = "VK_KHR_dynamic_rendering_local_read";
    play_graph(pack, TW_BACKEND_LOCAL_READ, TW_GRAPH_ONE_PLAN);
    tw_pack_close(pack);
    if (fake.live_objects)
        abort();
    return result;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    void *copy = size ? malloc(size) : NULL;
    if (!copy)
        return 0;
    seal_pack(memcpy(copy, data, size), size);
    play_pack(copy, size);
    free(copy);
    return 0;
}

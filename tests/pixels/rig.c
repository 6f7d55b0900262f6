#include "tests/pixels/rig.h"

#include "graph/read/read.h"
#include "tests/testing.h"
#include "tools/compile/driver.h"
#include "tools/gpu/queues.h"
#include "variants/source/glslang/glslang.h"

#define FRAMES_IN_FLIGHT 4
#define LAYOUT VK_IMAGE_LAYOUT_GENERAL

typedef struct import {
    tw_gpu_image image;
    tw_gpu_buffer buffer;
} import;

struct rig {
    tw_arena arena;
    const tw_program *program;
    tw_pack *pack;
    tw_graph *graph;
    tw_gpu_queues queues;     // zeros without `async_queue`
    VkCommandBuffer commands; // null between rig_finish and the next frame
    tw_gpu_image present;
    rig_screen screen;
    TW_LIST(tw_gpu_image) outgrown; // imports that frames in flight may still use
    import *imports;                // by the pack's resources
};

static tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
static tw_gpu gpu;
static void *glslang; // held open, or each frame would parse the built-in functions again

// The next test starts with no reports.
static void expect(bool succeeded) {
    if (succeeded && !diagnostics.errors && !gpu.messages)
        return;
    tw_diagnostics_print(&diagnostics, stderr);
    tw_diagnostics_free(&diagnostics);
    diagnostics = (tw_diagnostics)TW_DIAGNOSTICS_INIT;
    gpu.messages = 0;
    fail_msg("compiling or playing failed");
}

int rig_open_device(void **state) {
    (void)state;
    glslang = tw_open_glslang();
    expect(tw_gpu_open(&gpu, &(tw_gpu_options){.validate = true}, &diagnostics));
    return 0;
}

int rig_close_device(void **state) {
    (void)state;
    tw_close_glslang(glslang);
    expect(tw_gpu_close(&gpu));
    tw_diagnostics_free(&diagnostics);
    return 0;
}

static void on_message(void *user, tw_result result, const char *text) {
    (void)user;
    tw_report(&diagnostics, (tw_location){0}, TW_ERROR, tw_result_name(result), "%s", text);
}

static void compile(rig *playing, const char *path, const rig_options *options) {
    // Warnings about earlier frames would only hide this one's errors.
    tw_diagnostics_free(&diagnostics);
    diagnostics = (tw_diagnostics)TW_DIAGNOSTICS_INIT;
    const tw_platform *platform =
        tw_platform_load(&playing->arena, &diagnostics, options->platform);
    expect(platform);
    const tw_description *description =
        tw_description_load(&playing->arena, &diagnostics, path, platform);
    expect(description);
    ((tw_description *)description)->in_pieces |= options->in_pieces;
    tw_driver_options writing = {.schedule = options->schedule,
                                 .shaders.debug = options->debug,
                                 .amend = options->amend,
                                 .amend_context = options->amend_context};
    tw_compiled_pack written;
    bool packed = tw_compile_pack(&playing->arena, &diagnostics, description, &writing, &written);
    playing->program = written.program;
    tw_pack_desc desc = {sizeof desc, written.bytes, written.size, .on_message = on_message};
    tw_compiled_pack_free(&written);
    expect(packed && tw_pack_open(&desc, &playing->pack) == TW_RESULT_OK);
}

static tw_output_desc create_output(rig *playing, VkExtent2D extent, rig_screen screen) {
    if (screen.quarter_turns % 2)
        extent = (VkExtent2D){extent.height, extent.width};
    tw_gpu_image_info info = {screen.format ? screen.format : VK_FORMAT_R8G8B8A8_UNORM,
                              extent.width, extent.height,
                              tw_pack_requirements(playing->pack)->present_usage};
    if (info.format != VK_FORMAT_R8G8B8A8_UNORM)
        info.usage &= ~(VkFlags)VK_IMAGE_USAGE_STORAGE_BIT;
    expect(tw_gpu_create_image(&gpu, &info, &playing->present));
    playing->screen = screen;
    return (tw_output_desc){sizeof(tw_output_desc), extent, info.format,
                            VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR << screen.quarter_turns, LAYOUT};
}

static void destroy_images(rig *playing) {
    tw_gpu_destroy_image(&gpu, &playing->present);
    for (; playing->outgrown.count; playing->outgrown.count--)
        tw_gpu_destroy_image(&gpu, &playing->outgrown.items[playing->outgrown.count - 1]);
    for (uint32_t i = 0; i < tw_pack_count(playing->pack, TW_ID_RESOURCE); i++) {
        tw_gpu_destroy_image(&gpu, &playing->imports[i].image);
        tw_gpu_destroy_buffer(&gpu, &playing->imports[i].buffer);
        playing->imports[i] = (import){0};
    }
}

static VkImageSubresourceLayers layers_of(const tw_resource_info *use) {
    return (VkImageSubresourceLayers){use->range.aspectMask, use->range.baseMipLevel,
                                      use->range.baseArrayLayer, use->range.layerCount};
}

static tw_result copy_if_transfer(void *user, const tw_pass_context *context) {
    (void)user;
    tw_resource_info from = {sizeof from}, to = {sizeof to};
    if (context->pass->use_count != 2 || tw_pass_use(context, 0, &from) ||
        tw_pass_use(context, 1, &to) || from.listed != TW_LISTED_COPY_FROM)
        return TW_RESULT_OK;
    if (from.buffer)
        vkCmdCopyBuffer(context->commands, from.buffer, to.buffer, 1,
                        &(VkBufferCopy){from.buffer_offset, to.buffer_offset, from.buffer_bytes});
    else
        vkCmdCopyImage(context->commands, from.image, from.layout, to.image, to.layout, 1,
                       &(VkImageCopy){layers_of(&from), {0}, layers_of(&to), {0}, to.extent});
    return TW_RESULT_OK;
}

rig *rig_start(const char *path, const rig_options *options, VkExtent2D extent) {
    rig *playing = TW_NEW(test_arena(), rig, 1);
    compile(playing, path, options);
    gpu.options.dynamic_rendering = options->backend == TW_BACKEND_DYNAMIC;
    gpu.options.async_queue = options->async_queue;
    gpu.options.local_read = options->backend == TW_BACKEND_LOCAL_READ;
    expect(tw_gpu_reopen(&gpu, playing->pack));
    expect(!options->async_queue || tw_gpu_open_queues(&playing->queues, &gpu));
    playing->imports =
        TW_NEW(&playing->arena, import, tw_pack_count(playing->pack, TW_ID_RESOURCE));
    tw_output_desc output = create_output(playing, extent, options->screen);
    tw_graph_desc desc = {.struct_size = sizeof desc,
                          .pack = playing->pack,
                          .loader = vkGetInstanceProcAddr,
                          .instance = gpu.instance,
                          .physical_device = gpu.physical_device,
                          .device = gpu.device,
                          .api_version = gpu.api_version,
                          .device_info = &gpu.device_info,
                          .output = &output,
                          .backend = options->backend,
                          .flags = (options->poison ? TW_GRAPH_POISON : 0) |
                                   (options->labels ? TW_GRAPH_LABELS : 0) |
                                   (options->turns_callbacks ? TW_GRAPH_TURN_CALLBACKS : 0),
                          .frames_in_flight = FRAMES_IN_FLIGHT,
                          .on_pass = copy_if_transfer,
                          .queues = options->async_queue ? &playing->queues.desc : NULL};
    expect(tw_graph_create(&desc, &playing->graph) == TW_RESULT_OK);
    return playing;
}

void rig_stop(rig *playing) {
    tw_gpu_close_queues(&playing->queues);
    tw_graph_destroy(playing->graph);
    destroy_images(playing);
    tw_pack_close(playing->pack);
    tw_arena_free(&playing->arena);
    expect(true);
}

tw_gpu *rig_gpu(void) {
    return &gpu;
}

const tw_program *rig_program(const rig *playing) {
    return playing->program;
}

tw_graph *rig_graph(const rig *playing) {
    return playing->graph;
}

void rig_resize(rig *playing, VkExtent2D extent, rig_screen screen) {
    tw_gpu_image old = playing->present;
    tw_output_desc output = create_output(playing, extent, screen);
    expect(tw_graph_resize(playing->graph, &output) == TW_RESULT_OK);
    tw_graph_idle(playing->graph);
    tw_gpu_image created = playing->present;
    playing->present = old;
    for (uint32_t i = 0; i < tw_pack_count(playing->pack, TW_ID_RESOURCE); i++)
        tw_graph_forget_image(playing->graph, playing->imports[i].image.image);
    destroy_images(playing);
    playing->present = created;
}

static tw_gpu_image_info image_info(const tw_resource_info *info) {
    return (tw_gpu_image_info){
        info->format,       info->extent.width,     info->extent.height,    info->usage,
        info->extent.depth, info->range.levelCount, info->range.layerCount, info->samples,
        info->view_type};
}

// Each is made when a plan uses it and it is not bound.
static void bind_imports(rig *playing) {
    for (uint32_t i = 0; i < tw_pack_count(playing->pack, TW_ID_RESOURCE); i++) {
        import *made = &playing->imports[i];
        tw_resource_id id = tw_pack_id(playing->pack, TW_ID_RESOURCE, i);
        tw_resource_info info = {sizeof info};
        if (made->buffer.buffer || tw_graph_resource(playing->graph, id, &info) != TW_RESULT_OK ||
            info.origin != TW_ORIGIN_IMPORTED || info.structure_level ||
            (made->image.image && info.image))
            continue;
        if (made->image.image)
            *TW_PUSH(&playing->arena, &playing->outgrown) = made->image;
        if (info.buffer_bytes) {
            expect(tw_gpu_create_buffer(&gpu, info.buffer_bytes, info.usage, &made->buffer));
        } else {
            tw_gpu_image_info image = image_info(&info);
            expect(tw_gpu_create_image(&gpu, &image, &made->image));
            tw_gpu_clear_image(playing->commands, &made->image, LAYOUT);
        }
        tw_import_desc desc = {sizeof desc, made->image.image, LAYOUT,
                               .buffer = made->buffer.buffer};
        expect(tw_graph_import(playing->graph, id, &desc) == TW_RESULT_OK);
    }
}

void rig_record(rig *playing) {
    if (!playing->commands)
        playing->commands = tw_gpu_begin(&gpu);
    const tw_frame_info *frame = NULL;
    expect(playing->commands && tw_graph_begin_frame(playing->graph, &frame) == TW_RESULT_OK);
    bind_imports(playing);
    expect(tw_graph_bind_present(playing->graph, playing->present.image) == TW_RESULT_OK);
    if (!playing->queues.gpu) {
        expect(tw_graph_record(playing->graph, playing->commands) == TW_RESULT_OK);
        return;
    }
    expect(tw_gpu_record_submissions(&playing->queues, playing->graph, frame) &&
           tw_gpu_submit(&gpu) && tw_gpu_submit_frame(&playing->queues, (tw_gpu_frame_signals){0}));
    playing->commands = tw_gpu_begin(&gpu);
}

void rig_finish(rig *playing) {
    expect(tw_gpu_submit(&gpu));
    playing->commands = VK_NULL_HANDLE;
    tw_graph_idle(playing->graph);
}

static const uint32_t *copy_to_host(rig *playing, const tw_resource_info *info) {
    tw_gpu_image image = {.image = info->image, .info = image_info(info)};
    VkDeviceSize size = info->buffer_bytes;
    if (!size)
        size = (info->format == VK_FORMAT_R16G16B16A16_UNORM ? 8 : 4) * image.info.width *
               image.info.height * image.info.depth * image.info.layers;
    tw_gpu_buffer staging;
    expect(tw_gpu_create_buffer(&gpu, size, 0, &staging));
    VkCommandBuffer commands = tw_gpu_begin(&gpu);
    if (info->buffer_bytes)
        vkCmdCopyBuffer(commands, info->buffer, staging.buffer, 1,
                        &(VkBufferCopy){info->buffer_offset, 0, size});
    else
        tw_gpu_read_image(commands, &image,
                          info->origin == TW_ORIGIN_EXPORTED ? info->layout : LAYOUT, &staging);
    expect(tw_gpu_submit(&gpu));
    const uint32_t *texels = tw_copy(&playing->arena, staging.bytes, size);
    tw_gpu_destroy_buffer(&gpu, &staging);
    return texels;
}

static const uint32_t *look_at_screen(rig *playing, const tw_resource_info *info) {
    const uint8_t *stored = (const uint8_t *)copy_to_host(playing, info);
    const uint32_t across = info->extent.width, down = info->extent.height;
    const uint32_t turns = playing->screen.quarter_turns, width = turns % 2 ? down : across;
    const bool wide = info->format == VK_FORMAT_R16G16B16A16_UNORM;
    uint32_t *upright = TW_NEW(&playing->arena, uint32_t, (size_t)across * down);
    for (uint32_t i = 0; i < across * down; i++) {
        const uint32_t x = i % width, y = i / width;
        const uint32_t places[] = {i, x * across + across - 1 - y, across * down - 1 - i,
                                   (down - 1 - x) * across + y};
        for (uint32_t channel = 0; channel < 4; channel++) {
            const bool swapped = info->format == VK_FORMAT_B8G8R8A8_UNORM && channel % 2 == 0;
            const size_t at = 4 * places[turns] + (swapped ? 2 - channel : channel);
            const uint32_t value =
                wide ? (stored[2 * at] + 256u * stored[2 * at + 1] + 128) / 257 : stored[at];
            upright[i] |= value << 8 * channel;
        }
    }
    return upright;
}

const uint32_t *rig_look(rig *playing, const char *resource) {
    tw_resource_info info = {sizeof info};
    if (tw_graph_resource(playing->graph, tw_id(resource), &info) == TW_RESULT_NOT_IN_PLAN)
        return NULL;
    if (info.origin == TW_ORIGIN_PRESENT)
        return look_at_screen(playing, &info);
    if (!info.read_back)
        return copy_to_host(playing, &info);
    tw_read_back_info read_back = {sizeof read_back};
    expect(tw_graph_read_back(playing->graph, tw_id(resource), &read_back) == TW_RESULT_OK);
    return read_back.data;
}

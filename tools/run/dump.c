#include "tools/run/dump.h"

#include "graph/format.h"
#include "support/messages.h"
#include "tools/run/messages.h"

#include <errno.h>
#include <string.h>

#define ATTACHMENT_USAGE \
    (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)

// Such as "02-lighting-hdr.png", so that a listing is in the order of the steps.
static const char *file_name(tw_arena *arena, const tw_step_context *context, const char *pass,
                             const char *image) {
    int digits = snprintf(NULL, 0, "%02u", context->frame->step_count - 1);
    char *name =
        tw_format(arena, "%0*u-%s-%s.png", digits, context->step, pass ? pass : "step", image);
    for (char *slash = name; (slash = strpbrk(slash, "/\\:"));)
        *slash = '_';
    return name;
}

// An empty rendering resolves depth as well as colour, which vkCmdResolveImage can't.
static void record_resolve(tw_gpu *gpu, VkCommandBuffer commands, const tw_resource_info *source,
                           const tw_dumped_image *image) {
    tw_encoding encoding = tw_format_find(source->format)->encoding;
    VkImageAspectFlags aspects = tw_gpu_aspects(source->format);
    bool color = aspects == VK_IMAGE_ASPECT_COLOR_BIT;
    bool mean = color && encoding != TW_UINT && encoding != TW_SINT;
    VkRenderingAttachmentInfo attachment = {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                            .imageView = image->samples,
                                            .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                            .resolveMode = mean ? VK_RESOLVE_MODE_AVERAGE_BIT
                                                                : VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
                                            .resolveImageView = image->resolved.view,
                                            .resolveImageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkRenderingInfo rendering = {
        VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = {source->extent.width, source->extent.height},
        .layerCount = source->range.layerCount,
        .colorAttachmentCount = color,
        .pColorAttachments = &attachment,
        .pDepthAttachment = aspects & VK_IMAGE_ASPECT_DEPTH_BIT ? &attachment : NULL,
        .pStencilAttachment = aspects & VK_IMAGE_ASPECT_STENCIL_BIT ? &attachment : NULL};
    tw_gpu_clear_image(commands, &image->resolved, VK_IMAGE_LAYOUT_GENERAL);
    tw_gpu_transition(commands, source->image, source->range, source->layout,
                      VK_IMAGE_LAYOUT_GENERAL);
    ((PFN_vkCmdBeginRendering)vkGetDeviceProcAddr(gpu->device, "vkCmdBeginRendering"))(commands,
                                                                                       &rendering);
    ((PFN_vkCmdEndRendering)vkGetDeviceProcAddr(gpu->device, "vkCmdEndRendering"))(commands);
    tw_gpu_transition(commands, source->image, source->range, VK_IMAGE_LAYOUT_GENERAL,
                      source->layout);
}

// Makes `output` stand for a single-sampled copy of itself.
static bool resolve(tw_gpu *gpu, VkCommandBuffer commands, tw_resource_info *output,
                    tw_dumped_image *image) {
    output->range.aspectMask = tw_gpu_aspects(output->format);
    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = output->image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY, .format = output->format,
                                  .subresourceRange = output->range};
    tw_gpu_image_info info = {output->format, output->extent.width, output->extent.height,
                              output->usage & ATTACHMENT_USAGE, .layers = output->range.layerCount};
    if (!TW_GPU_CALL(gpu, vkCreateImageView, gpu->device, &view, NULL, &image->samples) ||
        !tw_gpu_create_image(gpu, &info, &image->resolved))
        return false;
    record_resolve(gpu, commands, output, image);
    output->image = image->resolved.image;
    output->layout = VK_IMAGE_LAYOUT_GENERAL;
    output->samples = VK_SAMPLE_COUNT_1_BIT;
    output->range.baseArrayLayer = 0;
    return true;
}

static bool dump_output(tw_dump *dump, const tw_step_context *context, tw_resource_info output,
                        tw_pass_id pass) {
    tw_gpu *gpu = dump->gpu;
    if (output.origin == TW_ORIGIN_PRESENT || output.origin == TW_ORIGIN_IMPORTED)
        output.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT; // as we made them
    tw_dumped_image *image = TW_PUSH(&dump->arena, &dump->images);
    bool resolvable = gpu->dynamic_rendering && output.usage & ATTACHMENT_USAGE;
    if (output.samples > VK_SAMPLE_COUNT_1_BIT && resolvable &&
        !resolve(gpu, context->commands, &output, image))
        return false;
    const char *obstacle = tw_picture_obstacle(&output);
    if (obstacle) {
        tw_report(gpu->diagnostics, (tw_location){0}, TW_MESSAGE_NOT_DUMPED, output.name, obstacle);
        return true;
    }
    const char *writer = tw_pack_name(tw_graph_pack(context->graph), TW_ID_PASS, pass);
    image->file = file_name(&dump->arena, context, writer, output.name);
    return tw_picture_copy(gpu, context->commands, &output, &image->picture);
}

bool tw_dump_step(tw_dump *dump, const tw_step_context *context) {
    for (uint32_t i = 0; i < context->output_count; i++) {
        tw_resource_info output = {sizeof output};
        tw_pass_id pass = TW_NO_ID;
        if (tw_step_output(context, i, &output, &pass) != TW_RESULT_OK ||
            (!output.buffer_bytes && !dump_output(dump, context, output, pass)))
            return false;
    }
    return true;
}

bool tw_dump_write(tw_dump *dump, const char *folder) {
    tw_diagnostics *diagnostics = dump->gpu->diagnostics;
    if (!tw_make_folder(folder) && errno != EEXIST) {
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_WRITE, folder, strerror(errno));
        return false;
    }
    for (uint32_t i = 0; i < dump->images.count; i++) {
        const tw_dumped_image *image = &dump->images.items[i];
        if (!image->file)
            continue;
        tw_output png = {tw_format(&dump->arena, "%s/%s", folder, image->file)};
        if (!tw_picture_encode(&dump->arena, diagnostics, &image->picture, TW_PICTURE_LEGIBLE,
                               &png) ||
            !tw_write_files(diagnostics, &png, 1))
            return false;
    }
    return true;
}

void tw_dump_free(tw_dump *dump) {
    for (uint32_t i = 0; i < dump->images.count; i++) {
        tw_dumped_image *image = &dump->images.items[i];
        tw_gpu_destroy_buffer(dump->gpu, &image->picture.texels);
        tw_gpu_destroy_image(dump->gpu, &image->resolved);
        vkDestroyImageView(dump->gpu->device, image->samples, NULL);
    }
    tw_arena_free(&dump->arena);
    *dump = (tw_dump){dump->gpu};
}

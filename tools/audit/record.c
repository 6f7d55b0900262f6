// Nothing executes on a shim, so the application's descriptors and vertex buffers stay unbound.
#include "tools/audit/record.h"

#include "support/files.h"
#include "support/text.h"
#include "tools/audit/draws.h"
#include "tools/run/placeholders.h"

#include <string.h>

typedef struct recording {
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    const tw_packed *tables;
    const tw_packed_plan *plan;
    tw_pack *pack;
    tw_gpu gpu;
    tw_graph *graph;
    tw_gpu_image screen;
    tw_placeholders imports;
    tw_audit_draws draws;
    tw_resource_info *attachments; // indexed as the pack's table, once they are met
    TW_LIST(VkRenderPass) render_passes;
    TW_LIST(VkFramebuffer) framebuffers;
    bool probing;
    tw_text lines;
} recording;

// The trace gives a framebuffer's size and not the render area, so that is noted on its way to the
// driver. A Vulkan call has no room for a context.
static VkExtent2D render_area;
static PFN_vkCmdBeginRendering drivers_begin_rendering;

static VKAPI_ATTR void VKAPI_CALL begin_render_pass(VkCommandBuffer commands,
                                                    const VkRenderPassBeginInfo *info,
                                                    VkSubpassContents contents) {
    render_area = info->renderArea.extent;
    vkCmdBeginRenderPass(commands, info, contents);
}

static VKAPI_ATTR void VKAPI_CALL begin_rendering(VkCommandBuffer commands,
                                                  const VkRenderingInfo *info) {
    render_area = info->renderArea.extent;
    drivers_begin_rendering(commands, info);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL load_for_device(VkDevice device, const char *name) {
    PFN_vkVoidFunction found = vkGetDeviceProcAddr(device, name);
    if (found && strstr(name, "vkCmdBeginRendering")) {
        drivers_begin_rendering = (PFN_vkCmdBeginRendering)found;
        return (PFN_vkVoidFunction)begin_rendering;
    }
    return strcmp(name, "vkCmdBeginRenderPass") ? found : (PFN_vkVoidFunction)begin_render_pass;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL load(VkInstance instance, const char *name) {
    return strcmp(name, "vkGetDeviceProcAddr") ? vkGetInstanceProcAddr(instance, name)
                                               : (PFN_vkVoidFunction)load_for_device;
}

static void on_message(void *user, tw_result result, const char *text) {
    const recording *r = user;
    tw_severity severity = result == TW_RESULT_FALLBACK_VARIANT ? TW_WARNING : TW_ERROR;
    tw_report(r->diagnostics, (tw_location){0}, severity, tw_result_name(result), "%s", text);
}

static tw_result note_attachments(recording *r, const tw_pass_context *context,
                                  const tw_packed_step *step, const tw_packed_pass *pass) {
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_packed_use *use = TW_PACKED_AT(r->tables, uses, pass->uses) + i;
        if (use->kind > TW_PACKED_USE_DEPTH_TEST && use->kind != TW_PACKED_USE_RESOLVE)
            continue;
        tw_resource_info info = {sizeof info};
        tw_result result = tw_pass_use(context, i, &info);
        if (result != TW_RESULT_OK)
            return result;
        for (uint32_t a = 0; a < step->attachments.count; a++)
            if (!memcmp(&TW_PACKED_AT(r->tables, attachments, step->attachments)[a].part,
                        &use->part, sizeof use->part))
                r->attachments[step->attachments.first + a] = info;
    }
    return TW_RESULT_OK;
}

static tw_result draw(recording *r, const tw_pass_context *context) {
    const tw_packed_step *step =
        TW_PACKED_AT(r->tables, steps, r->plan->steps) + context->pass->step;
    if (step->kind != TW_PACKED_STEP_RASTER)
        return TW_RESULT_OK;
    uint32_t place = 0;
    while (tw_graph_step(r->graph, context->pass->step)->passes[place] != context->pass->id)
        place++;
    if (!place && !r->probing)
        tw_append(&r->lines, TW_LINE_AREA "\n", context->pass->step, render_area.width,
                  render_area.height);
    if (!place && !context->pass->render_pass)
        tw_append(&r->lines, TW_LINE_RENDERING "\n", context->pass->step,
                  context->pass->attachment_locations != NULL);
    const tw_audit_sweeps *sweeps = &r->draws.passes[step->passes.first + place];
    for (uint32_t i = 0; i < sweeps->count; i++) {
        // A fullscreen pass's own draw follows.
        uint32_t count = tw_draw_sweep(context, &sweeps->items[i]) + (context->pipeline != NULL);
        if (!r->probing)
            tw_append(&r->lines, TW_LINE_DRAWS "\n", context->pass->step, place, count,
                      sweeps->items[i].writes_depth);
    }
    if (r->probing)
        tw_draw_sweep(context, &r->draws.probes[step->passes.first + place]);
    if (context->pipeline)
        vkCmdBindPipeline(context->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                          context->pipeline->pipeline);
    return note_attachments(r, context, step,
                            TW_PACKED_AT(r->tables, passes, step->passes) + place);
}

// Secondary command buffers go with the device's pool.
static tw_result on_pass(void *user, const tw_pass_context *context) {
    recording *r = user;
    if (!context->pass->inheritance)
        return draw(r, context);
    tw_pass_context copy = *context;
    VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                        r->gpu.command_pool, VK_COMMAND_BUFFER_LEVEL_SECONDARY, 1};
    bool failed =
        !TW_GPU_CALL(&r->gpu, vkAllocateCommandBuffers, r->gpu.device, &info, &copy.commands) ||
        tw_pass_begin_secondary(&copy) || draw(r, &copy) || tw_pass_end_secondary(&copy) ||
        tw_pass_execute(context, 1, &copy.commands);
    return failed ? TW_RESULT_CALLBACK_FAILED : TW_RESULT_OK;
}

static bool create_graph(recording *r, const char *setting, tw_backend backend) {
    const tw_requirements *needs = tw_pack_requirements(r->pack);
    tw_gpu *gpu = &r->gpu;
    tw_gpu_image_info screen = {needs->present_format, needs->extent.width, needs->extent.height,
                                needs->present_usage};
    if (screen.format && !tw_gpu_create_image(gpu, &screen, &r->screen))
        return false;
    tw_output_desc output = {sizeof output, .final_layout = VK_IMAGE_LAYOUT_GENERAL};
    tw_graph_desc desc = {sizeof desc,
                          .pack = r->pack,
                          .loader = load,
                          .instance = gpu->instance,
                          .physical_device = gpu->physical_device,
                          .device = gpu->device,
                          .api_version = gpu->api_version,
                          .device_info = &gpu->device_info,
                          .output = &output,
                          .options = setting,
                          .flags = TW_GRAPH_ONE_PLAN | TW_GRAPH_RESOLVING_CALLBACKS,
                          .backend = backend,
                          .frames_in_flight = 1,
                          .on_pass = on_pass,
                          .user = r};
    return tw_graph_create(&desc, &r->graph) == TW_RESULT_OK;
}

static void mark(const recording *r, const char *text) {
    PFN_vkCmdBeginDebugUtilsLabelEXT begin =
        (PFN_vkCmdBeginDebugUtilsLabelEXT)vkGetInstanceProcAddr(r->gpu.instance,
                                                                "vkCmdBeginDebugUtilsLabelEXT");
    PFN_vkCmdEndDebugUtilsLabelEXT end = (PFN_vkCmdEndDebugUtilsLabelEXT)vkGetInstanceProcAddr(
        r->gpu.instance, "vkCmdEndDebugUtilsLabelEXT");
    begin(r->gpu.commands,
          &(VkDebugUtilsLabelEXT){VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, NULL, text});
    end(r->gpu.commands);
}

// The trace says what is compressed only of a first subpass's colour and depth attachments.
static bool attach_alone(recording *r, const tw_resource_info *image) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;
    bool color = tw_gpu_aspects(image->format) == VK_IMAGE_ASPECT_COLOR_BIT;
    VkAttachmentDescription attachment = {.format = image->format,
                                          .samples = image->samples,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                          .finalLayout = layout};
    VkAttachmentReference reference = {0, layout};
    VkSubpassDescription subpass = {.colorAttachmentCount = color,
                                    .pColorAttachments = &reference,
                                    .pDepthStencilAttachment = color ? NULL : &reference};
    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, .attachmentCount = 1,
                                   .pAttachments = &attachment, .subpassCount = 1,
                                   .pSubpasses = &subpass};
    VkRenderPass *render_pass = TW_PUSH(r->arena, &r->render_passes);
    if (!TW_GPU_CALL(&r->gpu, vkCreateRenderPass, r->gpu.device, &info, NULL, render_pass))
        return false;
    VkFramebufferCreateInfo target = {
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, NULL, 0, *render_pass, 1, &image->view, 1, 1, 1};
    VkFramebuffer *framebuffer = TW_PUSH(r->arena, &r->framebuffers);
    if (!TW_GPU_CALL(&r->gpu, vkCreateFramebuffer, r->gpu.device, &target, NULL, framebuffer))
        return false;
    VkRenderPassBeginInfo begin = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, *render_pass,
                                   *framebuffer, .renderArea.extent = {1, 1}};
    vkCmdBeginRenderPass(r->gpu.commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdEndRenderPass(r->gpu.commands);
    return true;
}

static bool note_size(recording *r, uint32_t step, uint32_t attachment,
                      const tw_resource_info *image) {
    tw_resource_info whole = *image;
    if (image->range.baseMipLevel && tw_graph_resource(r->graph, image->id, &whole) != TW_RESULT_OK)
        return false;
    tw_append(&r->lines, TW_LINE_SIZE "\n", step, attachment, whole.extent.width,
              whole.extent.height);
    return true;
}

static bool record_attachments(recording *r) {
    for (uint32_t s = 0; s < r->plan->steps.count; s++) {
        tw_packed_range range = TW_PACKED_AT(r->tables, steps, r->plan->steps)[s].attachments;
        for (uint32_t a = 0; a < range.count; a++) {
            const tw_resource_info *image = &r->attachments[range.first + a];
            if (!image->view)
                continue;
            mark(r, tw_format(r->arena, TW_LABEL_ATTACHMENT, s, a));
            tw_append(&r->lines, TW_LINE_FORMAT "\n", s, a, image->format, image->range.layerCount);
            if (!note_size(r, s, a, image) || !attach_alone(r, image))
                return false;
        }
    }
    return true;
}

static bool record_frame(recording *r) {
    VkCommandBuffer commands = tw_gpu_begin(&r->gpu);
    const tw_frame_info *frame;
    if (!commands || tw_graph_begin_frame(r->graph, &frame) != TW_RESULT_OK ||
        (r->screen.image && tw_graph_bind_present(r->graph, r->screen.image) != TW_RESULT_OK) ||
        !tw_placeholders_import(&r->imports, r->graph, commands))
        return false;
    for (uint32_t s = 0; s < frame->step_count; s++) {
        mark(r, tw_format(r->arena, r->probing ? TW_LABEL_PROBE : TW_LABEL_STEP, s));
        const tw_step_info *step = tw_graph_step(r->graph, s);
        if (step && !tw_graph_pass(r->graph, step->passes[0])->runs)
            tw_append(&r->lines, TW_LINE_LEFT_OUT "\n", s);
        if (tw_graph_record_steps(r->graph, commands, s, 1) != TW_RESULT_OK)
            return false;
    }
    return (r->probing || record_attachments(r)) && tw_gpu_submit(&r->gpu);
}

static bool record_frames(recording *r) {
    if (!record_frame(r))
        return false;
    r->probing = true;
    return !r->draws.has_probes || record_frame(r);
}

// The driver finishes its trace as the device is destroyed.
static void finish(recording *r) {
    for (uint32_t i = 0; i < r->framebuffers.count; i++)
        vkDestroyFramebuffer(r->gpu.device, r->framebuffers.items[i], NULL);
    for (uint32_t i = 0; i < r->render_passes.count; i++)
        vkDestroyRenderPass(r->gpu.device, r->render_passes.items[i], NULL);
    tw_free_audit_draws(&r->draws);
    tw_graph_destroy(r->graph);
    tw_placeholders_free(&r->imports);
    tw_gpu_destroy_image(&r->gpu, &r->screen);
    tw_gpu_close(&r->gpu);
    tw_pack_close(r->pack);
}

bool tw_record_for_audit(tw_arena *arena, const char *path, const tw_packed *pack,
                         const tw_packed_plan *plan, const char *setting, tw_backend backend) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    recording r = {arena, &diagnostics, pack, plan, .lines = {arena}};
    r.attachments = TW_NEW(arena, tw_resource_info, pack->attachments.count);
    r.imports.gpu = &r.gpu;
    tw_pack_desc desc = {sizeof desc, .on_message = on_message, .user = &r};
    desc.data = tw_read_file(arena, path, UINT32_MAX, &desc.size);
    bool recorded = tw_pack_open(&desc, &r.pack) == TW_RESULT_OK &&
                    tw_gpu_open(&r.gpu,
                                &(tw_gpu_options){.pack = r.pack,
                                                  .local_read = backend == TW_BACKEND_LOCAL_READ},
                                &diagnostics) &&
                    create_graph(&r, setting, backend) &&
                    tw_prepare_audit_draws(&r.draws, arena, &r.gpu, r.graph, pack, plan) &&
                    record_frames(&r);
    finish(&r);
    printf("\n%s", tw_text_string(&r.lines));
    for (uint32_t i = 0; i < diagnostics.list.count; i++) {
        const tw_diagnostic *each = &diagnostics.list.items[i];
        if (each->severity == TW_ERROR)
            printf(TW_LINE_ERROR "%s %s\n", each->id, each->text);
    }
    tw_diagnostics_free(&diagnostics);
    return recorded;
}

// Beginning and ending the subpasses of a raster step, on either back end.
#include "runtime/build.h"
#include "runtime/commands.h"
#include "runtime/targets.h"

static const tw_packed_attachment *attachments_of(const tw_rt_recorder *r, const tw_rt_step *step) {
    return TW_PACKED_AT(r->pack, attachments, step->packed->attachments);
}

static uint32_t layer_count(const tw_rt_recorder *r, const tw_rt_step *step) {
    return step->packed->views > 1 ? 1 : attachments_of(r, step)->part.layer_count;
}

// ---- Render passes ----

typedef struct tw_rt_framebuffer {
    struct tw_rt_framebuffer *next;
    VkFramebuffer handle;
    VkImageView views[];
} framebuffer;

static tw_result create_framebuffer(const tw_rt_recorder *r, const tw_rt_step *step,
                                    framebuffer **list) {
    tw_rt_owner *owner = r->graph->targets->bindings_owner;
    const uint32_t count = step->packed->attachments.count;
    const VkExtent2D extent = r->graph->build->passes[step->packed->passes.first].info.extent;
    framebuffer *made = tw_rt_new(owner, 1, sizeof *made + count * sizeof *made->views);
    if (!made)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    memcpy(made->views, step->views, count * sizeof *made->views);
    const VkFramebufferCreateInfo info = {
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = step->render_pass,
        .attachmentCount = count,
        .pAttachments = made->views,
        .width = extent.width,
        .height = extent.height,
        .layers = layer_count(r, step),
    };
    TW_RT_TRY(tw_rt_create(owner, &info, step->info.name, &made->handle));
    made->next = *list;
    *list = made;
    return TW_RESULT_OK;
}

// There is one for each combination of swapchain image, import and history that has been met.
static tw_result find_framebuffer(const tw_rt_recorder *r, tw_rt_step *step,
                                  VkFramebuffer *handle) {
    framebuffer **list = &r->graph->targets->framebuffers[step - r->graph->build->steps];
    const framebuffer *found = *list;
    if (!found || step->attaches_changing) {
        const uint32_t count = step->packed->attachments.count;
        for (uint32_t i = 0; i < count; i++)
            step->views[i] = tw_rt_attachment_view(r->graph, &attachments_of(r, step)[i].part);
        while (found && memcmp(found->views, step->views, count * sizeof *step->views) != 0)
            found = found->next;
    }
    if (!found) {
        TW_RT_TRY(create_framebuffer(r, step, list));
        found = *list;
    }
    *handle = found->handle;
    return TW_RESULT_OK;
}

static tw_result begin_render_pass(const tw_rt_recorder *r, tw_rt_step *step) {
    VkRenderPassBeginInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = step->render_pass,
        .renderArea = step->render_area,
        .clearValueCount = step->packed->attachments.count,
        .pClearValues = step->clears,
    };
    TW_RT_TRY(find_framebuffer(r, step, &info.framebuffer));
    r->device->CmdBeginRenderPass(r->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    return TW_RESULT_OK;
}

// ---- Dynamic rendering. Each subpass is a rendering, and attachments pass between in memory. ----

typedef struct rendering {
    tw_rt_recorder *recorder;
    const tw_rt_step *step;
    const tw_packed_subpass *subpasses;
    uint32_t subpass;
} rendering;

// The layout that a subpass has the attachment in; undefined if it doesn't attach it.
static VkImageLayout layout_in(const tw_packed_subpass *subpass, uint32_t attachment) {
    for (uint32_t i = 0; i < subpass->color_count; i++) {
        if (subpass->colors[i].attachment == attachment)
            return (VkImageLayout)subpass->colors[i].layout;
        if (subpass->resolves[i].attachment == attachment)
            return (VkImageLayout)subpass->resolves[i].layout;
    }
    if (subpass->depth.attachment == attachment)
        return (VkImageLayout)subpass->depth.layout;
    if (subpass->depth_resolve.attachment == attachment)
        return (VkImageLayout)subpass->depth_resolve.layout;
    return VK_IMAGE_LAYOUT_UNDEFINED;
}

// Resolves count as colour output, whatever they resolve.
static tw_packed_scope attachment_scope(const tw_rt_resource *resource) {
    tw_packed_scope scope = {VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                             VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                                 VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
    if (!(resource->format.aspects & VK_IMAGE_ASPECT_COLOR_BIT)) {
        scope.stages |=
            VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;
        scope.access |= VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                        VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    }
    return scope;
}

// Adds a barrier if an earlier rendering had the attachment, and says whether one did.
static bool take_over(const rendering *g, tw_packed_reference reference) {
    VkImageLayout earlier = VK_IMAGE_LAYOUT_UNDEFINED;
    for (uint32_t i = g->subpass; i > 0 && !earlier; i--)
        earlier = layout_in(&g->subpasses[i - 1], reference.attachment);
    if (!earlier)
        return false;
    const tw_packed_part *part = &attachments_of(g->recorder, g->step)[reference.attachment].part;
    const tw_packed_scope scope =
        attachment_scope(&g->recorder->graph->plan->resources[part->resource]);
    tw_rt_add_barrier(g->recorder, part, scope, scope, earlier, (VkImageLayout)reference.layout);
    return true;
}

static bool is_attached_later(const rendering *g, uint32_t attachment) {
    for (uint32_t i = g->subpass + 1; i < g->step->packed->subpasses.count; i++) {
        if (layout_in(&g->subpasses[i], attachment))
            return true;
    }
    return false;
}

static VkRenderingAttachmentInfo attach(const rendering *g, tw_packed_reference reference,
                                        tw_packed_reference resolve) {
    VkRenderingAttachmentInfo info = {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO};
    if (reference.attachment == TW_PACKED_NONE)
        return info;
    const tw_graph *graph = g->recorder->graph;
    const tw_packed_attachment *attachments = attachments_of(g->recorder, g->step);
    const tw_packed_attachment *attachment = &attachments[reference.attachment];
    info.imageView = tw_rt_attachment_view(graph, &attachment->part);
    info.imageLayout = (VkImageLayout)reference.layout;
    info.clearValue = g->step->clears[reference.attachment];
    const bool continued = take_over(g, reference);
    info.loadOp = continued ? VK_ATTACHMENT_LOAD_OP_LOAD : tw_rt_load_op(graph, attachment);
    info.storeOp = is_attached_later(g, reference.attachment) ? VK_ATTACHMENT_STORE_OP_STORE
                                                              : tw_rt_store_op(graph, attachment);
    if (info.loadOp == VK_ATTACHMENT_LOAD_OP_LOAD && info.storeOp == VK_ATTACHMENT_STORE_OP_STORE &&
        info.imageLayout == VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL)
        info.storeOp = VK_ATTACHMENT_STORE_OP_NONE; // it is in memory already
    if (resolve.attachment == TW_PACKED_NONE)
        return info;

    const tw_packed_format *format = &graph->plan->resources[attachment->part.resource].format;
    const bool averaged = format->aspects & VK_IMAGE_ASPECT_COLOR_BIT && !tw_rt_is_integer(format);
    take_over(g, resolve);
    info.resolveMode = averaged ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_SAMPLE_ZERO_BIT;
    info.resolveImageView = tw_rt_attachment_view(graph, &attachments[resolve.attachment].part);
    info.resolveImageLayout = (VkImageLayout)resolve.layout;
    return info;
}

static void add_dependencies(const rendering *g) {
    const tw_graph *graph = g->recorder->graph;
    const tw_packed_range range =
        g->step->packed->synchronization[graph->store_support].dependencies;
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_dependency *dependency =
            TW_PACKED_AT(g->recorder->pack, dependencies, range) + i;
        if (dependency->to == g->subpass && dependency->from != g->subpass)
            tw_rt_add_memory_barrier(g->recorder, dependency->before, dependency->after);
    }
}

static void begin_rendering(tw_rt_recorder *r, const tw_rt_step *step, uint32_t index) {
    const rendering g = {r, step, TW_PACKED_AT(r->pack, subpasses, step->packed->subpasses), index};
    const tw_packed_subpass *subpass = &g.subpasses[index];
    const tw_rt_pass *pass =
        &r->graph->build->passes[step->packed->passes.first + subpass->first_pass];
    VkRenderingAttachmentInfo colors[TW_PACKED_MAX_COLORS];
    for (uint32_t i = 0; i < subpass->color_count; i++)
        colors[i] = attach(&g, subpass->colors[i], subpass->resolves[i]);
    const VkRenderingAttachmentInfo depth = attach(&g, subpass->depth, subpass->depth_resolve);
    add_dependencies(&g);
    tw_rt_flush_barriers(r);

    const VkRenderingInfo info = {
        VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = step->render_area,
        .layerCount = layer_count(r, step),
        .viewMask = pass->rendering.viewMask,
        .colorAttachmentCount = subpass->color_count,
        .pColorAttachments = colors,
        .pDepthAttachment = pass->rendering.depthAttachmentFormat ? &depth : NULL,
        .pStencilAttachment = pass->rendering.stencilAttachmentFormat ? &depth : NULL,
    };
    r->device->CmdBeginRendering(r->commands, &info);
}

// ---- Both ----

tw_result tw_rt_begin_subpass(tw_rt_recorder *r, tw_rt_step *step, uint32_t subpass) {
    if (!step->render_pass)
        begin_rendering(r, step, subpass);
    else if (subpass == 0)
        return begin_render_pass(r, step);
    else
        r->device->CmdNextSubpass(r->commands, VK_SUBPASS_CONTENTS_INLINE);
    return TW_RESULT_OK;
}

void tw_rt_end_subpass(tw_rt_recorder *r, const tw_rt_step *step, uint32_t index) {
    if (!step->render_pass) {
        r->device->CmdEndRendering(r->commands);
        return;
    }
    const tw_packed_subpass *subpass =
        TW_PACKED_AT(r->pack, subpasses, step->packed->subpasses) + index;
    const tw_packed_inner_barrier *closing = &subpass->closing[r->graph->store_support];
    if (closing->before.stages)
        tw_rt_inner_barrier(r->device, r->commands, closing, step->packed->views);
    if (index + 1 == step->packed->subpasses.count)
        r->device->CmdEndRenderPass(r->commands);
}

// A raster step under dynamic rendering. Each subpass is a rendering, and attachments pass between
// them in memory. Under local read, the step's `whole` stands for all of its subpasses.
#include "runtime/record/rendering.h"

#include "runtime/pipelines/render_pass.h"
#include "runtime/record/barriers.h"

typedef struct rendering {
    const tw_graph *graph;
    const tw_rt_plan *plan;
    const tw_rt_step *step;
    const tw_packed_attachment *attachments;
    const tw_packed_subpass *subpasses;
    uint32_t subpass;
} rendering;

static rendering rendering_of(const tw_graph *graph, const tw_rt_step *step, uint32_t subpass) {
    const tw_rt_plan *plan = graph->plan;
    return (rendering){graph,
                       plan,
                       step,
                       TW_PACKED_AT(plan->tables, attachments, step->packed->attachments),
                       tw_rt_rendered(plan->tables, step),
                       subpass};
}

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

tw_packed_scope tw_rt_attachment_scope(const tw_rt_resource *resource) {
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

// Undefined if no earlier rendering had the attachment.
static VkImageLayout earlier_layout(const rendering *g, uint32_t attachment) {
    VkImageLayout earlier = VK_IMAGE_LAYOUT_UNDEFINED;
    for (uint32_t i = g->subpass; i > 0 && !earlier; i--)
        earlier = layout_in(&g->subpasses[i - 1], attachment);
    return earlier;
}

static bool is_attached_later(const rendering *g, uint32_t attachment) {
    for (uint32_t i = g->subpass + 1; i < tw_rt_rendering_count(g->step); i++) {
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
    const tw_packed_attachment *attachment = &g->attachments[reference.attachment];
    info.imageLayout = (VkImageLayout)reference.layout;
    info.clearValue = g->step->clears[reference.attachment];
    info.loadOp = earlier_layout(g, reference.attachment)
                      ? VK_ATTACHMENT_LOAD_OP_LOAD
                      : tw_rt_load_op(g->graph, attachment, g->step->within_area);
    info.storeOp = is_attached_later(g, reference.attachment)
                       ? VK_ATTACHMENT_STORE_OP_STORE
                       : tw_rt_store_op(g->graph, attachment);
    if (info.loadOp == VK_ATTACHMENT_LOAD_OP_LOAD && info.storeOp == VK_ATTACHMENT_STORE_OP_STORE &&
        info.imageLayout == VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL)
        info.storeOp = VK_ATTACHMENT_STORE_OP_NONE; // it is in memory already
    if (resolve.attachment == TW_PACKED_NONE)
        return info;

    const tw_packed_format *format = &g->plan->resources[attachment->part.resource].format;
    const bool averaged = format->aspects & VK_IMAGE_ASPECT_COLOR_BIT && !tw_rt_is_integer(format);
    info.resolveMode = averaged ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_SAMPLE_ZERO_BIT;
    info.resolveImageLayout = (VkImageLayout)resolve.layout;
    return info;
}

tw_result tw_rt_prepare_renderings(const tw_rt_plan *plan, tw_rt_step *step) {
    if (!TW_RT_NEW(plan->arena, step->renderings, tw_rt_rendering_count(step)))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t s = 0; s < tw_rt_rendering_count(step); s++) {
        const tw_packed_subpass *subpass = tw_rt_rendered(plan->tables, step) + s;
        const tw_rt_pass *pass = &step->passes[subpass->first_pass];
        VkRenderingAttachmentInfo *colors;
        if (!TW_RT_NEW(plan->arena, colors, subpass->color_count + 2))
            return TW_RESULT_OUT_OF_HOST_MEMORY;
        VkRenderingAttachmentInfo *depth = colors + subpass->color_count;
        step->renderings[s].attachments = colors;
        step->renderings[s].info = (VkRenderingInfo){
            VK_STRUCTURE_TYPE_RENDERING_INFO,
            .pNext = step->map ? &step->map_info : NULL,
            .flags = pass->in_secondaries ? VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT : 0,
            .layerCount = tw_rt_layer_count(plan->tables, step->packed),
            .viewMask = pass->info.rendering->viewMask,
            .colorAttachmentCount = subpass->color_count,
            .pColorAttachments = colors,
            .pDepthAttachment = pass->info.rendering->depthAttachmentFormat ? depth : NULL,
            .pStencilAttachment = pass->info.rendering->stencilAttachmentFormat ? depth + 1 : NULL,
        };
    }
    return TW_RESULT_OK;
}

void tw_rt_update_renderings(const tw_graph *graph, const tw_rt_step *step) {
    for (uint32_t s = 0; s < tw_rt_rendering_count(step); s++) {
        const rendering g = rendering_of(graph, step, s);
        const tw_packed_subpass *subpass = &g.subpasses[s];
        VkRenderingAttachmentInfo *attachment = step->renderings[s].attachments;
        for (uint32_t i = 0; i < subpass->color_count; i++)
            *attachment++ = attach(&g, subpass->colors[i], subpass->resolves[i]);
        attachment[0] = attachment[1] = attach(&g, subpass->depth, subpass->depth_resolve);
        const uint32_t depth = subpass->depth.attachment;
        if (depth != TW_PACKED_NONE && g.attachments[depth].cleared_aspect &&
            !earlier_layout(&g, depth))
            attachment[g.attachments[depth].cleared_aspect == VK_IMAGE_ASPECT_STENCIL_BIT].loadOp =
                VK_ATTACHMENT_LOAD_OP_CLEAR;
        step->renderings[s].info.renderArea = step->render_area;
    }
}

static void take_over(tw_rt_recorder *r, const rendering *g, tw_packed_reference reference) {
    const VkImageLayout earlier = reference.attachment == TW_PACKED_NONE
                                      ? VK_IMAGE_LAYOUT_UNDEFINED
                                      : earlier_layout(g, reference.attachment);
    if (!earlier)
        return;
    const tw_part *part = &g->attachments[reference.attachment].part;
    const tw_packed_scope scope = tw_rt_attachment_scope(&g->plan->resources[part->resource]);
    tw_rt_add_barrier(r, part, scope, scope, earlier, (VkImageLayout)reference.layout);
}

void tw_rt_follow_renderings(tw_rt_recorder *r, const tw_rt_step *step, uint32_t subpass) {
    const rendering g = rendering_of(r->graph, step, subpass);
    const tw_packed_subpass *next = &g.subpasses[subpass];
    for (uint32_t i = 0; i < next->color_count; i++) {
        take_over(r, &g, next->colors[i]);
        take_over(r, &g, next->resolves[i]);
    }
    take_over(r, &g, next->depth);
    take_over(r, &g, next->depth_resolve);
    const tw_packed_range range =
        step->packed->synchronization[g.graph->store_support].dependencies;
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_dependency *dependency = TW_PACKED_AT(r->pack, dependencies, range) + i;
        if (dependency->to == subpass && dependency->from != subpass)
            tw_rt_add_memory_barrier(r, dependency->before, dependency->after);
    }
    tw_rt_flush_barriers(r);
}

// Beginning and ending the subpasses of a raster step, on any back end.
#include "runtime/record/raster.h"

#include "runtime/pipelines/rate_state.h"
#include "runtime/record/local_read.h"
#include "runtime/record/rendering.h"
#include "runtime/record/secondaries.h"
#include "runtime/resources/views.h"

#include <string.h>

// False if the step's views are as they were when it was last recorded.
static bool update_views(const tw_rt_recorder *r, tw_rt_step *step) {
    const tw_graph *graph = r->graph;
    const bool stale = step->views_stamp != graph->stamp;
    if (!stale && !step->attaches_changing)
        return false;
    const tw_packed_range range = step->packed->attachments;
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_part *part = &TW_PACKED_AT(r->pack, attachments, range)[i].part;
        if (stale || tw_rt_is_changing(graph->plan->resources[part->resource].packed))
            step->views[i] = tw_rt_attachment_view(graph, part);
    }
    if (step->map)
        tw_rt_update_map_view(graph, step);
    step->views_stamp = graph->stamp;
    return true;
}

static const tw_rt_pass *first_pass_of(const tw_rt_recorder *r, const tw_rt_step *step,
                                       uint32_t subpass) {
    return &step->passes[TW_PACKED_AT(r->pack, subpasses, step->packed->subpasses)[subpass]
                             .first_pass];
}

// ---- Render passes ----

static VkSubpassContents contents_of(const tw_rt_recorder *r, const tw_rt_step *step,
                                     uint32_t subpass) {
    return step->secondary_count && first_pass_of(r, step, subpass)->in_secondaries
               ? VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS
               : VK_SUBPASS_CONTENTS_INLINE;
}

typedef struct tw_rt_framebuffer {
    struct tw_rt_framebuffer *next;
    VkFramebuffer handle;
    VkImageView views[];
} framebuffer;

static tw_result create_framebuffer(const tw_rt_recorder *r, const tw_rt_step *step,
                                    framebuffer **list) {
    tw_rt_arena *arena = r->graph->plan->targets->framebuffers_arena;
    const uint32_t count = tw_rt_view_count(step);
    const VkExtent2D extent = step->extent;
    framebuffer *made = tw_rt_new(arena, 1, sizeof *made + count * sizeof *made->views);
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
        .layers = tw_rt_layer_count(r->pack, step->packed),
    };
    TW_RT_TRY(tw_rt_create(arena, &info, step->info.name, &made->handle));
    made->next = *list;
    *list = made;
    return TW_RESULT_OK;
}

// There is one for each combination of swapchain image, import and history that has been met.
static tw_result find_framebuffer(const tw_rt_recorder *r, tw_rt_step *step,
                                  VkFramebuffer *handle) {
    framebuffer **list = &r->graph->plan->targets->framebuffers[step->passes->info.step];
    const framebuffer *found = *list;
    if (update_views(r, step)) {
        const uint32_t count = tw_rt_view_count(step);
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
        .renderPass = step->within_area ? step->area_render_pass : step->render_pass,
        .renderArea = step->render_area,
        .clearValueCount = step->packed->attachments.count,
        .pClearValues = step->clears,
    };
    TW_RT_TRY(find_framebuffer(r, step, &info.framebuffer));
    r->device->CmdBeginRenderPass(r->commands, &info, contents_of(r, step, 0));
    return TW_RESULT_OK;
}

// ---- Dynamic rendering ----

static VkImageView view_of(const tw_rt_step *step, tw_packed_reference reference) {
    return reference.attachment == TW_PACKED_NONE ? VK_NULL_HANDLE
                                                  : step->views[reference.attachment];
}

static void point_renderings(const tw_rt_recorder *r, const tw_rt_step *step) {
    for (uint32_t s = 0; s < tw_rt_rendering_count(step); s++) {
        const tw_packed_subpass *subpass = tw_rt_rendered(r->pack, step) + s;
        VkRenderingAttachmentInfo *attachment = step->renderings[s].attachments;
        for (uint32_t i = 0; i < subpass->color_count; i++, attachment++) {
            attachment->imageView = view_of(step, subpass->colors[i]);
            attachment->resolveImageView = view_of(step, subpass->resolves[i]);
        }
        attachment[0].imageView = attachment[1].imageView = view_of(step, subpass->depth);
        attachment[0].resolveImageView = attachment[1].resolveImageView =
            view_of(step, subpass->depth_resolve);
    }
}

static void begin_rendering(tw_rt_recorder *r, tw_rt_step *step, uint32_t subpass) {
    if (step->whole && subpass > 0)
        return;
    if (step->whole)
        tw_rt_enter_local_layouts(r, step);
    if (step->views_stamp != r->graph->stamp)
        tw_rt_update_renderings(r->graph, step);
    if (subpass > 0)
        tw_rt_follow_renderings(r, step, subpass);
    else if (update_views(r, step))
        point_renderings(r, step);
    r->device->CmdBeginRendering(r->commands, &step->renderings[subpass].info);
}

// ---- Both ----

tw_result tw_rt_begin_subpass(tw_rt_recorder *r, tw_rt_step *step, uint32_t subpass) {
    if (!step->render_pass)
        begin_rendering(r, step, subpass);
    else if (subpass == 0)
        return begin_render_pass(r, step);
    else
        r->device->CmdNextSubpass(r->commands, contents_of(r, step, subpass));
    return TW_RESULT_OK;
}

tw_result tw_rt_open_contents(tw_rt_recorder *r, const tw_rt_step *step, uint32_t subpass) {
    const tw_rt_pass *first = first_pass_of(r, step, subpass);
    if (step->secondary_count && subpass == 0)
        r->next_secondary =
            &step->secondaries[(size_t)r->graph->frame.slot * step->secondary_count];
    if (step->whole)
        tw_rt_set_mapping(r, first);
    if (first->in_secondaries)
        TW_RT_TRY(tw_rt_open_secondary(r, first));
    if (step->whole)
        tw_rt_follow_subpasses(r, step, subpass);
    return TW_RESULT_OK;
}

void tw_rt_end_subpass(tw_rt_recorder *r, const tw_rt_step *step, uint32_t index) {
    if ((step->render_pass || step->whole) && index + 1 < step->packed->subpasses.count)
        return;
    if (!step->render_pass) {
        r->device->CmdEndRendering(r->commands);
        if (step->whole)
            tw_rt_leave_local_layouts(r, step);
        return;
    }
    if (step->has_closing_subpass)
        r->device->CmdNextSubpass(r->commands, VK_SUBPASS_CONTENTS_INLINE);
    r->device->CmdEndRenderPass(r->commands);
}

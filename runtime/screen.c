#include "runtime/screen.h"

#include "runtime/paint.h"

tw_rt_turn tw_rt_turn_of(const tw_output_desc *output) {
    uint32_t quarters = 0;
    while ((uint32_t)VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR << quarters < output->transform)
        quarters++;
    return quarters ? (tw_rt_turn){quarters, output->extent} : (tw_rt_turn){0};
}

bool tw_rt_step_turns(const tw_packed *pack, const tw_rt_plan *plan, const tw_packed_step *step) {
    for (uint32_t i = 0; i < step->attachments.count; i++) {
        const uint32_t index = TW_PACKED_AT(pack, attachments, step->attachments)[i].part.resource;
        if (plan->resources[index].turns)
            return true;
    }
    return false;
}

// What is attached beside a turned image must turn too. False if nothing more does.
static bool spread(const tw_packed *pack, const tw_rt_plan *plan) {
    bool spreads = false;
    for (uint32_t s = 0; s < plan->packed->steps.count; s++) {
        const tw_packed_step *step = TW_PACKED_AT(pack, steps, plan->packed->steps) + s;
        if (!tw_rt_step_turns(pack, plan, step))
            continue;
        const tw_packed_attachment *attachments =
            TW_PACKED_AT(pack, attachments, step->attachments);
        for (uint32_t i = 0; i < step->attachments.count; i++) {
            tw_rt_resource *resource = &plan->resources[attachments[i].part.resource];
            spreads |= !resource->turns;
            resource->turns = true;
        }
    }
    return spreads;
}

// A copy onto the screen turns the picture as it paints.
static bool can_paint_copy(const tw_packed *pack, const tw_rt_plan *plan,
                           const tw_packed_pass *pass) {
    const tw_packed_use *uses = TW_PACKED_AT(pack, uses, pass->uses);
    const tw_rt_resource *from = &plan->resources[uses[0].part.resource];
    return uses[1].part.resource == plan->present && !from->turns &&
           from->packed->role != TW_PACKED_ROLE_IMPORTED &&
           tw_rt_can_paint(from, &plan->resources[plan->present]);
}

static bool use_allows_turning(const tw_packed *pack, const tw_rt_plan *plan,
                               const tw_packed_pass *pass, const tw_packed_use *use, bool turned) {
    if (use->part.resource == TW_PACKED_NONE)
        return true;
    const tw_rt_resource *resource = &plan->resources[use->part.resource];
    if (!resource->turns) // a turn gives a pixel's samples other numbers
        return !turned || resource->packed->samples == 1;
    if (pass->action == TW_PACKED_ACTION_COPY)
        return can_paint_copy(pack, plan, pass);
    if (resource->packed->mips > 1 || !resource->packed->size.relative ||
        (resource->packed->role != TW_PACKED_ROLE_TEMPORARY && use->part.resource != plan->present))
        return false;
    if (use->binding == TW_PACKED_NONE)
        return use->attachment != TW_PACKED_NONE;
    return TW_PACKED_AT(pack, bindings, pass->bindings)[use->binding].kind ==
           TW_PACKED_BINDING_INPUT;
}

static bool step_allows_turning(const tw_rt_build *build, const tw_rt_plan *plan,
                                const tw_packed_step *step) {
    const tw_packed *pack = build->pack;
    const bool turned = tw_rt_step_turns(pack, plan, step);
    // Quad operations name their neighbours by the framebuffer's axes.
    if (turned && pack->summary.items->subgroup_operations & VK_SUBGROUP_FEATURE_QUAD_BIT)
        return false;
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_packed_pass *pass = TW_PACKED_AT(pack, passes, step->passes) + p;
        // A callback may bind shaders and set scissors that we never see.
        if (turned && pass->action != TW_PACKED_ACTION_FULLSCREEN &&
            !(build->graph->desc.flags & TW_GRAPH_TURN_CALLBACKS))
            return false;
        for (uint32_t i = 0; i < pass->uses.count; i++) {
            if (!use_allows_turning(pack, plan, pass, TW_PACKED_AT(pack, uses, pass->uses) + i,
                                    turned))
                return false;
        }
    }
    return true;
}

void tw_rt_find_what_turns(const tw_rt_build *build, tw_rt_plan *plan) {
    if (plan->present == TW_PACKED_NONE || plan->converts)
        return;
    plan->resources[plan->present].turns = true;
    while (spread(build->pack, plan))
        continue;
    plan->can_turn = true;
    for (uint32_t i = 0; i < plan->packed->steps.count && plan->can_turn; i++)
        plan->can_turn = step_allows_turning(
            build, plan, TW_PACKED_AT(build->pack, steps, plan->packed->steps) + i);
    for (uint32_t i = 0; i < plan->packed->resources.count; i++)
        plan->resources[i].turns &= plan->can_turn;
}

static bool is_srgb(VkFormat format) {
    return format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB ||
           format == VK_FORMAT_A8B8G8R8_SRGB_PACK32;
}

// No storage image is sRGB, so what a shader stores for the screen is encoded for display already.
static tw_rt_brush brush_for(const tw_rt_targets *targets, const tw_rt_plan *plan) {
    const VkFormat format = targets->output.format;
    const bool stores_bytes = plan->resources[plan->present].format.encoding == TW_PACKED_UNORM;
    return (tw_rt_brush){format, targets->turn.quarters,
                         plan->converts && stores_bytes && is_srgb(format)};
}

tw_result tw_rt_prepare_screen(const tw_rt_targets *targets, const tw_rt_plan *plan) {
    if (!tw_rt_has_stand_in(targets, plan))
        return TW_RESULT_OK;
    const tw_rt_device *device = &targets->build->graph->device;
    const tw_rt_resource *stand_in = &plan->resources[plan->present];
    const tw_rt_resource screen = {
        .features = tw_rt_format_features(&device->adapter, targets->output.format)};
    if (!tw_rt_can_paint(stand_in, &screen))
        return tw_rt_fail(&device->host, TW_RT_NO_OUTPUT_FORMAT, (int)targets->output.format,
                          (unsigned)(VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT |
                                     VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT),
                          stand_in->name);
    return tw_rt_prepare_brush(targets->build, brush_for(targets, plan));
}

tw_result tw_rt_paint_screen(tw_rt_recorder *r) {
    const tw_graph *graph = r->graph;
    const tw_output_desc *output = &graph->targets->output;
    const uint32_t present = graph->plan->present;
    const tw_rt_surface from =
        tw_rt_surface_of(&graph->plan->resources[present], graph->placements[present].backing,
                         tw_rt_whole(graph->plan, present));
    if (!graph->screen)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_UNBOUND_IMPORT, from.resource->name,
                          "tw_graph_bind_present");
    tw_rt_surface to = from;
    to.image = graph->screen;
    to.extent = (VkExtent3D){output->extent.width, output->extent.height, 1};

    // Semaphores order a swapchain image. Any other is ordered by these barriers alone.
    const bool presented = output->final_layout == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    const tw_packed_scope outside =
        presented ? (tw_packed_scope){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, 0}
                  : TW_RT_EVERYTHING;
    tw_rt_add_surface_barrier(r, &to, outside, TW_RT_PAINT_WRITE, VK_IMAGE_LAYOUT_UNDEFINED,
                              VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    tw_rt_flush_barriers(r);
    TW_RT_TRY(tw_rt_paint(r, &from, &to, brush_for(graph->targets, graph->plan), false));
    tw_rt_add_surface_barrier(r, &to, TW_RT_PAINT_WRITE, outside,
                              VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, output->final_layout);
    tw_rt_flush_barriers(r);
    return TW_RESULT_OK;
}

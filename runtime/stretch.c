// Covering one image with another: by a copy where they are alike, else by a blit where the device
// has one, else by painting.
#include "runtime/build.h"
#include "runtime/paint.h"
#include "runtime/targets.h"

#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define TARGET VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL

bool tw_rt_can_blit(const tw_rt_resource *from, const tw_rt_resource *to) {
    return from->features & VK_FORMAT_FEATURE_BLIT_SRC_BIT &&
           to->features & VK_FORMAT_FEATURE_BLIT_DST_BIT && from->packed->samples == 1 &&
           (from->format.aspects == VK_IMAGE_ASPECT_COLOR_BIT ||
            from->format.format == to->format.format);
}

static tw_result prepare_pair(tw_rt_build *build, tw_rt_resource *from, tw_rt_resource *to) {
    if ((tw_rt_can_blit(from, to) && !to->turns) || !tw_rt_can_paint(from, to))
        return TW_RESULT_OK;
    from->usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    to->usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    const tw_rt_brush brush = {(VkFormat)to->format.format, to->turns ? build->turn.quarters : 0};
    const bool paints = brush.quarter_turns || !tw_rt_can_blit(from, to);
    return paints ? tw_rt_prepare_brush(build, brush) : TW_RESULT_OK;
}

static tw_result prepare_plan(tw_rt_build *build, const tw_rt_plan *plan) {
    const tw_packed *pack = build->pack;
    for (uint32_t i = 0; i < plan->packed->steps.count; i++) {
        const tw_packed_step *step = TW_PACKED_AT(pack, steps, plan->packed->steps) + i;
        if (step->kind != TW_PACKED_STEP_COPY)
            continue;
        const tw_packed_use *uses =
            TW_PACKED_AT(pack, uses, TW_PACKED_AT(pack, passes, step->passes)->uses);
        TW_RT_TRY(prepare_pair(build, &plan->resources[uses[0].part.resource],
                               &plan->resources[uses[1].part.resource]));
    }
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        tw_rt_resource *resource = &plan->resources[plan->lasting[n]];
        const uint32_t role = resource->packed->role;
        if (resource->packed->size.scale == TW_PACKED_NONE ||
            (role != TW_PACKED_ROLE_PERSISTENT && role != TW_PACKED_ROLE_PREVIOUS))
            continue;
        resource->usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
        TW_RT_TRY(prepare_pair(build, resource, resource));
    }
    return TW_RESULT_OK;
}

// An object serves every plan that has it, and history and previous each other.
static void share_usage(const tw_rt_build *build, VkFlags *by_object) {
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t p = 0; p < build->pack->plans.count; p++) {
            const tw_rt_plan *plan = &build->plans[p];
            for (uint32_t n = 0; n < plan->lasting_count; n++) {
                tw_rt_resource *resource = &plan->resources[plan->lasting[n]];
                const tw_packed_resource *packed = resource->packed;
                resource->usage = by_object[packed->object] |= resource->usage;
                if (packed->partner != TW_PACKED_NONE)
                    by_object[plan->resources[packed->partner].packed->object] |= resource->usage;
            }
        }
    }
}

tw_result tw_rt_prepare_transfers(tw_rt_build *build) {
    for (uint32_t i = 0; i < build->pack->plans.count; i++)
        TW_RT_TRY(prepare_plan(build, &build->plans[i]));
    VkFlags *by_object;
    if (!TW_RT_NEW(build->owner, by_object, build->pack->summary.items->object_count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    share_usage(build, by_object);
    return TW_RESULT_OK;
}

tw_rt_surface tw_rt_surface_of(const tw_rt_resource *resource, const tw_rt_backing *backing,
                               tw_packed_part part) {
    return (tw_rt_surface){resource,
                           backing->image,
                           {resource->format.aspects, part.mip, part.layer, part.layer_count},
                           tw_rt_mip_extent(backing->extent, part.mip)};
}

void tw_rt_add_surface_barrier(tw_rt_recorder *r, const tw_rt_surface *surface,
                               tw_packed_scope before, tw_packed_scope after, VkImageLayout from,
                               VkImageLayout to) {
    const VkImageSubresourceLayers *part = &surface->layers;
    const VkImageSubresourceRange range = {part->aspectMask, part->mipLevel, 1,
                                           part->baseArrayLayer, part->layerCount};
    tw_rt_add_image_barrier(r, surface->image, range, before, after, from, to);
}

// The plan's barriers on either side speak of a transfer, so these join on to that stage.
static tw_result paint(tw_rt_recorder *r, const tw_rt_surface *from, const tw_rt_surface *to,
                       uint32_t quarter_turns, bool linear) {
    const VkImageLayout read = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    const VkImageLayout drawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const tw_packed_scope transfer = {VK_PIPELINE_STAGE_TRANSFER_BIT,
                                      VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
    tw_rt_add_surface_barrier(r, from, transfer, TW_RT_PAINT_READ, SOURCE, read);
    tw_rt_add_surface_barrier(r, to, transfer, TW_RT_PAINT_WRITE, TARGET, drawn);
    tw_rt_flush_barriers(r);
    const tw_rt_brush brush = {(VkFormat)to->resource->format.format, quarter_turns};
    TW_RT_TRY(tw_rt_paint(r, from, to, brush, linear));
    tw_rt_add_surface_barrier(r, from, TW_RT_PAINT_READ, transfer, read, SOURCE);
    tw_rt_add_surface_barrier(r, to, TW_RT_PAINT_WRITE, transfer, drawn, TARGET);
    tw_rt_flush_barriers(r);
    return TW_RESULT_OK;
}

static VkOffset3D far_corner(VkExtent3D extent) {
    return (VkOffset3D){(int32_t)extent.width, (int32_t)extent.height, (int32_t)extent.depth};
}

tw_result tw_rt_stretch(tw_rt_recorder *r, tw_rt_surface from, tw_rt_surface to,
                        uint32_t quarter_turns, bool may_filter) {
    from.layers.aspectMask = to.layers.aspectMask &= from.layers.aspectMask;
    from.layers.layerCount = to.layers.layerCount =
        tw_rt_min(from.layers.layerCount, to.layers.layerCount);
    const bool same_extent = tw_rt_same_extent(
        from.extent,
        quarter_turns % 2 ? (VkExtent3D){to.extent.height, to.extent.width, 1} : to.extent);
    const bool linear = may_filter && !same_extent && tw_rt_filters(from.resource) &&
                        from.layers.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT &&
                        !tw_rt_is_integer(&from.resource->format);
    if (!quarter_turns && same_extent &&
        from.resource->format.format == to.resource->format.format) {
        const VkImageCopy region = {
            .srcSubresource = from.layers, .dstSubresource = to.layers, .extent = from.extent};
        r->device->CmdCopyImage(r->commands, from.image, SOURCE, to.image, TARGET, 1, &region);
        return TW_RESULT_OK;
    }
    if (!quarter_turns && tw_rt_can_blit(from.resource, to.resource)) {
        const VkImageBlit region = {
            from.layers, {{0}, far_corner(from.extent)}, to.layers, {{0}, far_corner(to.extent)}};
        r->device->CmdBlitImage(r->commands, from.image, SOURCE, to.image, TARGET, 1, &region,
                                linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST);
        return TW_RESULT_OK;
    }
    if (!tw_rt_can_paint(from.resource, to.resource))
        return tw_rt_fail(&r->device->host, TW_RT_NO_STRETCH, from.resource->name,
                          to.resource->name);
    return paint(r, &from, &to, quarter_turns, linear);
}

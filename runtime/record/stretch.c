// Covering one image with another: by a copy where they are alike, else by a blit where the device
// has one, else by a shader blit.
#include "runtime/record/stretch.h"

#include "runtime/record/barriers.h"
#include "runtime/record/shader_blit.h"
#include "runtime/resources/blit_support.h"

#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define TARGET VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL

// The plan's barriers on either side speak of a transfer, so these join on to that stage.
static tw_result draw(tw_rt_recorder *r, const tw_rt_surface *from, const tw_rt_surface *to,
                      uint32_t quarter_turns, bool linear) {
    const VkImageLayout read = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    const VkImageLayout drawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const tw_packed_scope transfer = {VK_PIPELINE_STAGE_TRANSFER_BIT,
                                      VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
    tw_rt_add_surface_barrier(r, from, transfer, TW_RT_SHADER_BLIT_READ, SOURCE, read);
    tw_rt_add_surface_barrier(r, to, transfer, TW_RT_SHADER_BLIT_WRITE, TARGET, drawn);
    tw_rt_flush_barriers(r);
    const tw_rt_blit_key key = {(VkFormat)to->resource->format.format, quarter_turns};
    TW_RT_TRY(tw_rt_shader_blit(r, from, to, key, linear));
    tw_rt_add_surface_barrier(r, from, TW_RT_SHADER_BLIT_READ, transfer, read, SOURCE);
    tw_rt_add_surface_barrier(r, to, TW_RT_SHADER_BLIT_WRITE, transfer, drawn, TARGET);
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
    if (!tw_rt_can_shader_blit(from.resource, to.resource))
        return tw_rt_fail(&r->device->host, TW_RT_NO_STRETCH, from.resource->name,
                          to.resource->name);
    return draw(r, &from, &to, quarter_turns, linear);
}

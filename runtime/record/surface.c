// Surfaces of images, and barriers on them.
#include "runtime/record/surface.h"

#include "runtime/record/barriers.h"
#include "runtime/resources/sizes.h"

tw_rt_surface tw_rt_surface_of(const tw_rt_resource *resource, const tw_rt_backing *backing,
                               tw_part part) {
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

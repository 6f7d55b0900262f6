// The extents of images.
#ifndef TW_RUNTIME_RESOURCES_SIZES_H
#define TW_RUNTIME_RESOURCES_SIZES_H

#include "runtime/state/graph.h"

// The length that the mips of images of this size need; or of any, for NULL.
uint32_t tw_rt_side_for_mips(const tw_packed *pack, const tw_packed_size *like);

// Rounded up, but not for the last bits of a float such as 0.85.
uint32_t tw_rt_scale_length(uint32_t length, float fraction);

// At a fraction of the value that the compiler chose for its scale. A buffer's counts its tiles.
VkExtent3D tw_rt_extent_of(const tw_rt_build *build, const tw_packed_size *size, VkExtent2D upright,
                           float fraction);

// As it is stored, at the full scale.
VkExtent3D tw_rt_full_extent(const tw_rt_targets *targets, const tw_rt_resource *resource);

VkExtent3D tw_rt_mip_extent(VkExtent3D extent, uint32_t mip);

// This frame's fraction of the size's scale; 1 if it has none.
float tw_rt_scale_fraction(const tw_graph *graph, const tw_packed_size *size);

// What this frame's scale leaves of a size, at a mip.
VkExtent3D tw_rt_scaled_extent(const tw_graph *graph, const tw_packed_size *size, uint32_t mip);

#endif

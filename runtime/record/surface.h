// The part of an image that a copy or a blit reads or writes.
#ifndef TW_RUNTIME_RECORD_SURFACE_H
#define TW_RUNTIME_RECORD_SURFACE_H

#include "runtime/record/recorder.h"

// One mip of some layers of an image.
typedef struct tw_rt_surface {
    const tw_rt_resource *resource; // for its format and its name
    VkImage image;
    VkImageSubresourceLayers layers;
    VkExtent3D extent;
} tw_rt_surface;

tw_rt_surface tw_rt_surface_of(const tw_rt_resource *resource, const tw_rt_backing *backing,
                               tw_part part);
void tw_rt_add_surface_barrier(tw_rt_recorder *r, const tw_rt_surface *surface,
                               tw_packed_scope before, tw_packed_scope after, VkImageLayout from,
                               VkImageLayout to);

#endif

// Painting: a draw that covers one colour image with another. It does what a blit cannot: it turns
// the picture, and it reaches formats that have no blit.
#ifndef TW_RUNTIME_PAINT_H
#define TW_RUNTIME_PAINT_H

#include "runtime/commands.h"

// One mip of some layers of an image.
typedef struct tw_rt_surface {
    const tw_rt_resource *resource; // for its format and its name
    VkImage image;
    VkImageSubresourceLayers layers;
    VkExtent3D extent;
} tw_rt_surface;

// All that makes one painting pipeline differ from another.
typedef struct tw_rt_brush {
    VkFormat format; // the target's
    uint32_t quarter_turns;
    VkBool32 decodes; // the source holds sRGB bytes in a format that doesn't say so
} tw_rt_brush;

#define TW_RT_PAINT_READ \
    ((tw_packed_scope){VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT})
#define TW_RT_PAINT_WRITE                                             \
    ((tw_packed_scope){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, \
                       VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT})

// Whether the device can, once the source has sampled usage and the target attachment usage.
bool tw_rt_can_paint(const tw_rt_resource *from, const tw_rt_resource *to);

// Compiles the brush's pipeline ahead of the frame that needs it.
tw_result tw_rt_prepare_brush(tw_rt_build *build, tw_rt_brush brush);

// The source is in the layout for shaders to read, and the target in that of a colour attachment.
tw_result tw_rt_paint(const tw_rt_recorder *r, const tw_rt_surface *from, const tw_rt_surface *to,
                      tw_rt_brush brush, bool linear);

// stretch.c. Covers one surface with another, by the cheapest means that the device has. They are
// in the layouts for a transfer, before and after.
bool tw_rt_can_blit(const tw_rt_resource *from, const tw_rt_resource *to);
tw_result tw_rt_stretch(tw_rt_recorder *r, tw_rt_surface from, tw_rt_surface to,
                        uint32_t quarter_turns, bool may_filter);
tw_rt_surface tw_rt_surface_of(const tw_rt_resource *resource, const tw_rt_backing *backing,
                               tw_packed_part part);
void tw_rt_add_surface_barrier(tw_rt_recorder *r, const tw_rt_surface *surface,
                               tw_packed_scope before, tw_packed_scope after, VkImageLayout from,
                               VkImageLayout to);

#endif

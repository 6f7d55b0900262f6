// Copies an image off the device, and turns its texels into a PNG.
#ifndef TW_TOOLS_RUN_PICTURE_H
#define TW_TOOLS_RUN_PICTURE_H

#include "support/files.h"
#include "tools/gpu/gpu.h"

#include <tilewright/tilewright.h>

// One mip, tightly packed, with its layers or slices one under another. Of depth and stencil it
// holds the depth.
typedef struct tw_picture {
    VkFormat format;
    uint32_t width, height; // upright
    uint32_t quarter_turns; // that the texels are stored with
    tw_gpu_buffer texels;
    uint32_t supersampling; // if over 1, the PNG has the mean of each square of this many a side
} tw_picture;

typedef enum tw_picture_style {
    TW_PICTURE_EXACT,   // 8-bit channels as they are; others clamped to 0..1 and rounded
    TW_PICTURE_LEGIBLE, // opaque, with floats sRGB-encoded and depth stretched to its range
} tw_picture_style;

// Why an image can't be copied, or NULL if it can.
const char *tw_picture_obstacle(const tw_resource_info *image);

// Records a copy of the first mip of `image->range`. Destroy `texels` whether or not it succeeds.
bool tw_picture_copy(tw_gpu *gpu, VkCommandBuffer commands, const tw_resource_info *image,
                     tw_picture *picture);

// The texels, turned back if they are stored turned.
const uint8_t *tw_picture_upright(tw_arena *arena, const tw_picture *picture);

// Fills in the bytes of an output that has its path.
bool tw_picture_encode(tw_arena *arena, tw_diagnostics *diagnostics, const tw_picture *picture,
                       tw_picture_style style, tw_output *png);

#endif

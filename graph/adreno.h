// How Adreno's models differ in early depth (LRZ) and compression (UBWC), as Turnip drives them.
// Source: Mesa, src/freedreno/vulkan/tu_image.cc, fdl/fd6_layout.c and common/freedreno_devices.py.
#ifndef TW_GRAPH_ADRENO_H
#define TW_GRAPH_ADRENO_H

#include "graph/platform.h"

// 640 for "adreno-640"; 0 for any other kind of name, or for NULL.
uint32_t tw_adreno_model(const char *gpu);

// The model that a platform with `lrz` stands for; 0 if that may be any.
uint32_t tw_adreno_model_of(const tw_platform *platform);

// Whether the platform stands for some Adreno that does, or does not, track depth.
bool tw_may_be_adreno(const tw_platform *platform, bool tracks_depth);

// Whether the GPU itself remembers the direction of the depth test, so that early depth can outlast
// a render pass. The driver does it for older models, within a render pass.
static inline bool tw_adreno_tracks_depth(uint32_t model) {
    return model >= 650;
}

// Why an attachment is not compressed. Of several causes, the first here is given.
typedef enum tw_ubwc_obstacle {
    TW_UBWC_POSSIBLE,
    TW_UBWC_NARROW, // less than one block wide, so there is nothing to gain
    TW_UBWC_ONE_BYTE,
    TW_UBWC_FORMAT,
    TW_UBWC_PIXEL_SIZE,
    TW_UBWC_SNORM,
    TW_UBWC_STORAGE,
    TW_UBWC_STENCIL_READ,
    TW_UBWC_DEPTH_SAMPLES,
    TW_UBWC_OBSTACLE_COUNT,
} tw_ubwc_obstacle;

typedef struct tw_attached_image {
    const tw_format_info *format;
    VkImageUsageFlags usage;
    uint32_t samples;
    uint32_t width, mip; // the first mip's width, and the mip that is attached
} tw_attached_image;

tw_ubwc_obstacle tw_find_ubwc_obstacle(uint32_t model, tw_attached_image image);

// A clause that can follow "because".
const char *tw_ubwc_obstacle_text(tw_ubwc_obstacle obstacle);

#endif

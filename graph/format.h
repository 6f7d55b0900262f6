// What Tilewright knows about Vulkan's image formats.
#ifndef TW_GRAPH_FORMAT_H
#define TW_GRAPH_FORMAT_H

#include <stdbool.h>
#include <stdint.h>
#include <vulkan/vulkan_core.h>

typedef enum tw_encoding {
    TW_UNORM,
    TW_SRGB,
    TW_SNORM,
    TW_UFLOAT,
    TW_FLOAT,
    TW_UINT,
    TW_SINT,
} tw_encoding;

typedef struct tw_format_info {
    VkFormat format;
    const char *name;      // without VK_FORMAT_
    const char *qualifier; // GLSL's, for a storage image; NULL where there is none
    tw_encoding encoding;
    uint8_t bytes;    // a pixel, in the traffic model
    uint8_t channels; // colour channels, alpha included; 0 for depth and stencil
    uint8_t bits[4];  // red, green, blue, alpha; mantissa bits for floats
    uint8_t depth_bits;
    bool stencil;
} tw_format_info;

// Every uncompressed format that a description may name. Of two that are equally small, the more
// usual comes first.
extern const tw_format_info tw_formats[];
extern const uint32_t tw_format_count;

// NULL if it isn't one of them.
const tw_format_info *tw_format_find(VkFormat format);
// In any case, with or without VK_FORMAT_.
const tw_format_info *tw_format_named(const char *name);

#endif

#include "graph/format.h"

#include "support/any_case.h"

#include <stddef.h>

#define COLOR(name, qualifier, encoding, bytes, channels, ...) \
    { VK_FORMAT_##name, #name, qualifier, encoding, bytes, channels, {__VA_ARGS__}, 0, false }
#define DEPTH(name, encoding, bytes, depth_bits, stencil) \
    { VK_FORMAT_##name, #name, NULL, encoding, bytes, 0, {0}, depth_bits, stencil }

const tw_format_info tw_formats[] = {
    COLOR(R8_UNORM, "r8", TW_UNORM, 1, 1, 8),
    COLOR(R8G8_UNORM, "rg8", TW_UNORM, 2, 2, 8, 8),
    COLOR(R8G8B8A8_UNORM, "rgba8", TW_UNORM, 4, 4, 8, 8, 8, 8),
    COLOR(R8_SRGB, NULL, TW_SRGB, 1, 1, 8),
    COLOR(R8G8_SRGB, NULL, TW_SRGB, 2, 2, 8, 8),
    COLOR(R8G8B8A8_SRGB, NULL, TW_SRGB, 4, 4, 8, 8, 8, 8),
    COLOR(R8_SNORM, "r8_snorm", TW_SNORM, 1, 1, 8),
    COLOR(R8G8_SNORM, "rg8_snorm", TW_SNORM, 2, 2, 8, 8),
    COLOR(R8G8B8A8_SNORM, "rgba8_snorm", TW_SNORM, 4, 4, 8, 8, 8, 8),
    COLOR(R8_UINT, "r8ui", TW_UINT, 1, 1, 8),
    COLOR(R8G8_UINT, "rg8ui", TW_UINT, 2, 2, 8, 8),
    COLOR(R8G8B8A8_UINT, "rgba8ui", TW_UINT, 4, 4, 8, 8, 8, 8),
    COLOR(R8_SINT, "r8i", TW_SINT, 1, 1, 8),
    COLOR(R8G8_SINT, "rg8i", TW_SINT, 2, 2, 8, 8),
    COLOR(R8G8B8A8_SINT, "rgba8i", TW_SINT, 4, 4, 8, 8, 8, 8),
    COLOR(B8G8R8A8_UNORM, NULL, TW_UNORM, 4, 4, 8, 8, 8, 8),
    COLOR(B8G8R8A8_SRGB, NULL, TW_SRGB, 4, 4, 8, 8, 8, 8),
    COLOR(A8B8G8R8_UNORM_PACK32, NULL, TW_UNORM, 4, 4, 8, 8, 8, 8),
    COLOR(A8B8G8R8_SRGB_PACK32, NULL, TW_SRGB, 4, 4, 8, 8, 8, 8),
    COLOR(A8B8G8R8_SNORM_PACK32, NULL, TW_SNORM, 4, 4, 8, 8, 8, 8),
    COLOR(A8B8G8R8_UINT_PACK32, NULL, TW_UINT, 4, 4, 8, 8, 8, 8),
    COLOR(A8B8G8R8_SINT_PACK32, NULL, TW_SINT, 4, 4, 8, 8, 8, 8),
    COLOR(R5G6B5_UNORM_PACK16, NULL, TW_UNORM, 2, 3, 5, 6, 5),
    COLOR(B5G6R5_UNORM_PACK16, NULL, TW_UNORM, 2, 3, 5, 6, 5),
    COLOR(A1R5G5B5_UNORM_PACK16, NULL, TW_UNORM, 2, 4, 5, 5, 5, 1),
    COLOR(R5G5B5A1_UNORM_PACK16, NULL, TW_UNORM, 2, 4, 5, 5, 5, 1),
    COLOR(B5G5R5A1_UNORM_PACK16, NULL, TW_UNORM, 2, 4, 5, 5, 5, 1),
    COLOR(R4G4B4A4_UNORM_PACK16, NULL, TW_UNORM, 2, 4, 4, 4, 4, 4),
    COLOR(B4G4R4A4_UNORM_PACK16, NULL, TW_UNORM, 2, 4, 4, 4, 4, 4),
    COLOR(A2B10G10R10_UNORM_PACK32, "rgb10_a2", TW_UNORM, 4, 4, 10, 10, 10, 2),
    COLOR(A2R10G10B10_UNORM_PACK32, NULL, TW_UNORM, 4, 4, 10, 10, 10, 2),
    COLOR(A2B10G10R10_UINT_PACK32, "rgb10_a2ui", TW_UINT, 4, 4, 10, 10, 10, 2),
    COLOR(B10G11R11_UFLOAT_PACK32, "r11f_g11f_b10f", TW_UFLOAT, 4, 3, 6, 6, 5),
    COLOR(E5B9G9R9_UFLOAT_PACK32, NULL, TW_UFLOAT, 4, 3, 9, 9, 9),
    COLOR(R16_UNORM, "r16", TW_UNORM, 2, 1, 16),
    COLOR(R16G16_UNORM, "rg16", TW_UNORM, 4, 2, 16, 16),
    COLOR(R16G16B16A16_UNORM, "rgba16", TW_UNORM, 8, 4, 16, 16, 16, 16),
    COLOR(R16_SNORM, "r16_snorm", TW_SNORM, 2, 1, 16),
    COLOR(R16G16_SNORM, "rg16_snorm", TW_SNORM, 4, 2, 16, 16),
    COLOR(R16G16B16A16_SNORM, "rgba16_snorm", TW_SNORM, 8, 4, 16, 16, 16, 16),
    COLOR(R16_UINT, "r16ui", TW_UINT, 2, 1, 16),
    COLOR(R16G16_UINT, "rg16ui", TW_UINT, 4, 2, 16, 16),
    COLOR(R16G16B16A16_UINT, "rgba16ui", TW_UINT, 8, 4, 16, 16, 16, 16),
    COLOR(R16_SINT, "r16i", TW_SINT, 2, 1, 16),
    COLOR(R16G16_SINT, "rg16i", TW_SINT, 4, 2, 16, 16),
    COLOR(R16G16B16A16_SINT, "rgba16i", TW_SINT, 8, 4, 16, 16, 16, 16),
    COLOR(R16_SFLOAT, "r16f", TW_FLOAT, 2, 1, 10),
    COLOR(R16G16_SFLOAT, "rg16f", TW_FLOAT, 4, 2, 10, 10),
    COLOR(R16G16B16A16_SFLOAT, "rgba16f", TW_FLOAT, 8, 4, 10, 10, 10, 10),
    COLOR(R32_UINT, "r32ui", TW_UINT, 4, 1, 32),
    COLOR(R32G32_UINT, "rg32ui", TW_UINT, 8, 2, 32, 32),
    COLOR(R32G32B32A32_UINT, "rgba32ui", TW_UINT, 16, 4, 32, 32, 32, 32),
    COLOR(R32_SINT, "r32i", TW_SINT, 4, 1, 32),
    COLOR(R32G32_SINT, "rg32i", TW_SINT, 8, 2, 32, 32),
    COLOR(R32G32B32A32_SINT, "rgba32i", TW_SINT, 16, 4, 32, 32, 32, 32),
    COLOR(R32_SFLOAT, "r32f", TW_FLOAT, 4, 1, 23),
    COLOR(R32G32_SFLOAT, "rg32f", TW_FLOAT, 8, 2, 23, 23),
    COLOR(R32G32B32A32_SFLOAT, "rgba32f", TW_FLOAT, 16, 4, 23, 23, 23, 23),
    COLOR(R8G8B8_UNORM, NULL, TW_UNORM, 3, 3, 8, 8, 8),
    COLOR(R8G8B8_SRGB, NULL, TW_SRGB, 3, 3, 8, 8, 8),
    COLOR(R16G16B16_SFLOAT, NULL, TW_FLOAT, 6, 3, 10, 10, 10),
    COLOR(R32G32B32_SFLOAT, NULL, TW_FLOAT, 12, 3, 23, 23, 23),
    DEPTH(D16_UNORM, TW_UNORM, 2, 16, false),
    DEPTH(D32_SFLOAT, TW_FLOAT, 4, 32, false),
    DEPTH(X8_D24_UNORM_PACK32, TW_UNORM, 4, 24, false),
    DEPTH(D16_UNORM_S8_UINT, TW_UNORM, 3, 16, true),
    DEPTH(D24_UNORM_S8_UINT, TW_UNORM, 4, 24, true),
    DEPTH(D32_SFLOAT_S8_UINT, TW_FLOAT, 5, 32, true),
    DEPTH(S8_UINT, TW_UINT, 1, 0, true),
};

const uint32_t tw_format_count = sizeof tw_formats / sizeof tw_formats[0];

const tw_format_info *tw_format_find(VkFormat format) {
    for (uint32_t i = 0; i < tw_format_count; i++)
        if (tw_formats[i].format == format)
            return &tw_formats[i];
    return NULL;
}

const tw_format_info *tw_format_named(const char *name) {
    static const char prefix[] = "VK_FORMAT_";
    if (!tw_compare_start_any_case(name, prefix, sizeof prefix - 1))
        name += sizeof prefix - 1;
    for (uint32_t i = 0; i < tw_format_count; i++)
        if (!tw_compare_any_case(tw_formats[i].name, name))
            return &tw_formats[i];
    return NULL;
}

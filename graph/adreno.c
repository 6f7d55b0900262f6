#include "graph/adreno.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "adreno-"
#define LEAST_WIDTH 16
#define MAX_PIXEL_BYTES 32 // of all its samples

uint32_t tw_adreno_model(const char *gpu) {
    bool is_adreno = gpu && !strncmp(gpu, PREFIX, strlen(PREFIX));
    return is_adreno ? (uint32_t)strtoul(gpu + strlen(PREFIX), NULL, 10) : 0;
}

uint32_t tw_adreno_model_of(const tw_platform *platform) {
    return tw_adreno_model(platform->gpu);
}

bool tw_may_be_adreno(const tw_platform *platform, bool tracks_depth) {
    uint32_t model = tw_adreno_model_of(platform);
    return platform->lrz && (!model || tw_adreno_tracks_depth(model) == tracks_depth);
}

static tw_ubwc_obstacle obstacle_in_format(uint32_t model, tw_attached_image image) {
    const tw_format_info *format = image.format;
    // Its stencil is a plane of its own.
    uint32_t bytes = format->format == VK_FORMAT_D32_SFLOAT_S8_UINT ? 4 : format->bytes;
    if (bytes == 1 && (model >= 640 || format->stencil))
        return TW_UBWC_ONE_BYTE;
    if (format->format == VK_FORMAT_E5B9G9R9_UFLOAT_PACK32 || bytes & (bytes - 1))
        return TW_UBWC_FORMAT;
    if (bytes * image.samples > MAX_PIXEL_BYTES)
        return TW_UBWC_PIXEL_SIZE;
    return format->encoding == TW_SNORM && model < 735 ? TW_UBWC_SNORM : TW_UBWC_POSSIBLE;
}

tw_ubwc_obstacle tw_find_ubwc_obstacle(uint32_t model, tw_attached_image image) {
    // Newer models leave a colour image's small mips uncompressed too.
    uint32_t halvings = model >= 660 && image.format->channels ? image.mip : 0;
    if (image.width >> halvings < LEAST_WIDTH)
        return TW_UBWC_NARROW;
    tw_ubwc_obstacle obstacle = obstacle_in_format(model, image);
    if (obstacle)
        return obstacle;
    if (image.usage & VK_IMAGE_USAGE_STORAGE_BIT && model < 725)
        return TW_UBWC_STORAGE;
    if (image.format->depth_bits != 24 || model >= 640)
        return TW_UBWC_POSSIBLE;
    if (image.format->stencil &&
        image.usage & (VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT))
        return TW_UBWC_STENCIL_READ;
    return image.samples > 1 ? TW_UBWC_DEPTH_SAMPLES : TW_UBWC_POSSIBLE;
}

const char *tw_ubwc_obstacle_text(tw_ubwc_obstacle obstacle) {
    static const char *const texts[TW_UBWC_OBSTACLE_COUNT] = {
        [TW_UBWC_POSSIBLE] = "",
        [TW_UBWC_NARROW] = "it is less than 16 pixels wide",
        [TW_UBWC_ONE_BYTE] = "it has one byte a pixel",
        [TW_UBWC_FORMAT] = "its format has no compressed form",
        [TW_UBWC_PIXEL_SIZE] = "a pixel's samples take more than 32 bytes",
        [TW_UBWC_SNORM] = "it is snorm",
        [TW_UBWC_STORAGE] = "it is used as storage",
        [TW_UBWC_STENCIL_READ] = "shaders read it, and it has 24 bits of depth with stencil",
        [TW_UBWC_DEPTH_SAMPLES] = "it is multisampled, with 24 bits of depth",
    };
    return texts[obstacle];
}

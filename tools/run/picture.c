#include "tools/run/picture.h"

#include "graph/format.h"
#include "scene/base/geometry.h"
#include "tools/run/messages.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

// Where a channel lies in a texel, in bits from its lowest. A width of 0 is no channel.
typedef struct channel {
    uint32_t offset, width;
} channel;

typedef struct texel_layout {
    uint32_t bytes;
    tw_encoding encoding;
    channel channels[4], exponent;
    bool depth;
} texel_layout;

static channel *channel_named(texel_layout *layout, char letter) {
    static const char letters[] = "RGBA";
    const char *found = strchr(letters, letter);
    return found ? &layout->channels[found - letters] : &layout->exponent;
}

// A format's name lists its channels from the lowest bits up, or downward if it is packed.
static texel_layout layout_of(const tw_format_info *format) {
    if (!format->channels) {
        uint32_t bits = format->depth_bits ? format->depth_bits : 8;
        return (texel_layout){bits == 24 ? 4 : bits / 8, bits == 32 ? TW_FLOAT : TW_UNORM,
                              .channels = {{0, bits}}, .depth = true};
    }
    texel_layout layout = {format->bytes, format->encoding};
    bool packed = strstr(format->name, "_PACK");
    uint32_t passed = 0;
    for (char *next = (char *)format->name; *next && *next != '_';) {
        channel *place = channel_named(&layout, *next);
        place->width = (uint32_t)strtoul(next + 1, &next, 10);
        place->offset = packed ? layout.bytes * 8 - passed - place->width : passed;
        passed += place->width;
    }
    return layout;
}

static uint32_t bits_at(const uint8_t *texel, channel place) {
    uint64_t bits = 0;
    for (uint32_t byte = (place.offset + place.width + 7) / 8; byte > place.offset / 8; byte--)
        bits = bits << 8 | texel[byte - 1];
    return (uint32_t)(bits >> place.offset % 8 & ((UINT64_C(1) << place.width) - 1));
}

// An unsigned float with five bits of exponent. Infinity is taken as merely large.
static float small_float(uint32_t bits, int mantissa_bits) {
    int exponent = (int)(bits >> mantissa_bits);
    uint32_t mantissa = bits & ((1u << mantissa_bits) - 1);
    return exponent ? ldexpf((float)(mantissa | 1u << mantissa_bits), exponent - 15 - mantissa_bits)
                    : ldexpf((float)mantissa, -14 - mantissa_bits);
}

// Integers count in 255ths, so that small ones come out as they are.
static float value_at(const texel_layout *layout, const uint8_t *texel, channel place) {
    if (place.width > 32)
        return 0;
    uint32_t bits = bits_at(texel, place);
    double greatest = (double)((UINT64_C(1) << place.width) - 1);
    bool negative = bits >> (place.width - 1);
    float single = 0;
    switch (layout->encoding) {
    case TW_UINT:
        return (float)bits / 255;
    case TW_SINT:
        return negative ? 0 : (float)bits / 255;
    case TW_SNORM:
        return negative ? 0 : (float)(bits / floor(greatest / 2));
    case TW_UFLOAT:
        return layout->exponent.width
                   ? ldexpf((float)bits, (int)bits_at(texel, layout->exponent) - 24)
                   : small_float(bits, (int)place.width - 5);
    case TW_FLOAT:
        memcpy(&single, &bits, sizeof single);
        return place.width == 32 ? single : negative ? 0 : small_float(bits, 10);
    default:
        return (float)(bits / greatest);
    }
}

static uint8_t to_byte(float value) {
    return (uint8_t)(fminf(fmaxf(value, 0), 1) * 255 + 0.5f);
}

static void convert_colour(const texel_layout *layout, const uint8_t *texel, tw_picture_style style,
                           uint8_t pixel[4]) {
    bool legible = style == TW_PICTURE_LEGIBLE;
    bool light = layout->encoding == TW_FLOAT || layout->encoding == TW_UFLOAT;
    for (int i = 0; i < 4; i++) {
        float value = layout->channels[i].width ? value_at(layout, texel, layout->channels[i])
                                                : (float)(i == 3);
        if (legible && light)
            value = tw_to_srgb(value);
        pixel[i] = to_byte(value);
    }
    if (legible && !layout->channels[1].width)
        pixel[1] = pixel[2] = pixel[0];
    if (legible)
        pixel[3] = 255;
}

// The range leaves out 0 and 1, which are what a depth image is cleared to.
static void convert_depth(const texel_layout *layout, const uint8_t *texels, size_t count,
                          uint8_t *pixels) {
    float least = 1, most = 0;
    for (size_t i = 0; i < count; i++) {
        float depth = value_at(layout, texels + i * layout->bytes, layout->channels[0]);
        if (depth > 0 && depth < 1) {
            least = fminf(least, depth);
            most = fmaxf(most, depth);
        }
    }
    for (size_t i = 0; i < count; i++) {
        float depth = value_at(layout, texels + i * layout->bytes, layout->channels[0]);
        memset(pixels + i * 4, to_byte(most > least ? (depth - least) / (most - least) : depth), 3);
        pixels[i * 4 + 3] = 255;
    }
}

const char *tw_picture_obstacle(const tw_resource_info *image) {
    if (image->samples > VK_SAMPLE_COUNT_1_BIT)
        return "it is multisampled";
    if (!(image->usage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT))
        return "it can't be copied";
    return tw_format_find(image->format) ? NULL : "its format is unknown";
}

bool tw_picture_copy(tw_gpu *gpu, VkCommandBuffer commands, const tw_resource_info *image,
                     tw_picture *picture) {
    VkImageSubresourceRange range = image->range;
    range.aspectMask = tw_gpu_aspects(image->format);
    range.levelCount = 1;
    bool sideways = image->quarter_turns % 2;
    uint32_t height = sideways ? image->extent.width : image->extent.height;
    *picture = (tw_picture){image->format, sideways ? image->extent.height : image->extent.width,
                            height * image->extent.depth * range.layerCount, image->quarter_turns};
    VkDeviceSize bytes = layout_of(tw_format_find(image->format)).bytes;
    if (!tw_gpu_create_buffer(gpu, bytes * picture->width * picture->height, 0, &picture->texels))
        return false;
    tw_gpu_read_part(commands, image->image, range, image->extent, image->layout, &picture->texels);
    return true;
}

const uint8_t *tw_picture_upright(tw_arena *arena, const tw_picture *picture) {
    const uint8_t *stored = picture->texels.bytes;
    if (!picture->quarter_turns)
        return stored;
    size_t bytes = layout_of(tw_format_find(picture->format)).bytes;
    size_t count = (size_t)picture->width * picture->height;
    uint8_t *upright = tw_allocate(arena, count, bytes);
    for (size_t i = 0; i < count; i++) {
        size_t width = picture->width, x = i % width, y = i / width;
        for (uint32_t turn = 0; turn < picture->quarter_turns; turn++) {
            size_t left = x;
            width = count / width;
            x = width - 1 - y;
            y = left;
        }
        memcpy(upright + i * bytes, stored + (y * width + x) * bytes, bytes);
    }
    return upright;
}

// Replaces the pixels with the means of squares of them, in linear light. Alpha is dropped.
static void shrink(const tw_picture *picture, bool srgb, uint8_t *pixels) {
    float linear[256];
    for (int byte = 0; byte < 256; byte++)
        linear[byte] = srgb ? tw_from_srgb((float)byte / 255) : (float)byte / 255;
    size_t side = picture->supersampling, width = picture->width / side;
    for (size_t i = 0; i < width * (picture->height / side); i++) {
        const uint8_t *corner = pixels + (i / width * picture->width + i % width) * side * 4;
        for (size_t c = 0; c < 3; c++) {
            float sum = 0;
            for (size_t j = 0; j < side * side; j++)
                sum += linear[corner[(j / side * picture->width + j % side) * 4 + c]];
            float mean = sum / (float)(side * side);
            pixels[i * 3 + c] = to_byte(srgb ? tw_to_srgb(mean) : mean);
        }
    }
}

bool tw_picture_encode(tw_arena *arena, tw_diagnostics *diagnostics, const tw_picture *picture,
                       tw_picture_style style, tw_output *png) {
    texel_layout layout = layout_of(tw_format_find(picture->format));
    size_t count = (size_t)picture->width * picture->height;
    tw_arena scratch = {0};
    const uint8_t *texels = tw_picture_upright(&scratch, picture);
    uint8_t *pixels = tw_allocate(&scratch, count, 4);
    if (layout.depth)
        convert_depth(&layout, texels, count, pixels);
    for (size_t i = 0; i < count && !layout.depth; i++)
        convert_colour(&layout, texels + i * layout.bytes, style, pixels + i * 4);

    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->width,
                       .height = picture->height,
                       .format = PNG_FORMAT_RGBA};
    if (picture->supersampling > 1) {
        shrink(picture, layout.encoding == TW_SRGB, pixels);
        image.width /= picture->supersampling;
        image.height /= picture->supersampling;
        image.format = PNG_FORMAT_RGB;
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = tw_allocate(&scratch, size, 1);
    bool encoded = png_image_write_to_memory(&image, bytes, &size, 0, pixels, 0, NULL);
    if (encoded)
        *png = (tw_output){png->path, tw_copy(arena, bytes, size), size};
    else
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_ENCODE, png->path,
                  image.message);
    tw_arena_free(&scratch);
    return encoded;
}

#include "tools/scene_file/images.h"

#include <png.h>
#include <string.h>

#define MAX_SIDE 16384

static const char too_large[] = "it is over 16384 pixels a side";

static uint8_t *allocate_pixels(tw_arena *arena, uint32_t width, uint32_t height,
                                tw_texture_desc *texture) {
    uint8_t *pixels = tw_allocate(arena, (size_t)width * height, 4);
    *texture = (tw_texture_desc){sizeof *texture, width, height, pixels, texture->data};
    return pixels;
}

static const char *decode_png(tw_arena *arena, const void *bytes, size_t size,
                              tw_texture_desc *texture) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, bytes, size))
        return tw_format(arena, "%s", image.message);
    if (image.width > MAX_SIDE || image.height > MAX_SIDE) {
        png_image_free(&image);
        return too_large;
    }
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    uint8_t *pixels = allocate_pixels(arena, image.width, image.height, texture);
    bool read = png_image_finish_read(&image, NULL, pixels, 0, NULL);
    return read ? NULL : tw_format(arena, "%s", image.message);
}

#ifdef TW_HAS_TURBOJPEG

#include <turbojpeg.h>

static const char *decode_jpeg(tw_arena *arena, const void *bytes, size_t size,
                               tw_texture_desc *texture) {
    tjhandle decoder = tjInitDecompress();
    int width = 0, height = 0, subsampling, colorspace;
    bool read = !tjDecompressHeader3(decoder, bytes, (unsigned long)size, &width, &height,
                                     &subsampling, &colorspace);
    bool fits = width <= MAX_SIDE && height <= MAX_SIDE;
    read = read && fits &&
           !tjDecompress2(decoder, bytes, (unsigned long)size,
                          allocate_pixels(arena, (uint32_t)width, (uint32_t)height, texture), width,
                          0, height, TJPF_RGBA, 0);
    const char *cause = read   ? NULL
                        : fits ? tw_format(arena, "%s", tjGetErrorStr2(decoder))
                               : too_large;
    tjDestroy(decoder);
    return cause;
}

#else

static const char *decode_jpeg(tw_arena *arena, const void *bytes, size_t size,
                               tw_texture_desc *texture) {
    (void)arena;
    (void)bytes;
    (void)size;
    (void)texture;
    return "this build has no TurboJPEG (Debian: libturbojpeg0-dev)";
}

#endif

const char *tw_decode_image(tw_arena *arena, const void *bytes, size_t size,
                            tw_texture_desc *texture) {
    if (size >= 2 && memcmp(bytes, "\xff\xd8", 2) == 0)
        return decode_jpeg(arena, bytes, size, texture);
    return png_sig_cmp(bytes, 0, size) ? "it is neither a PNG nor a JPEG"
                                       : decode_png(arena, bytes, size, texture);
}

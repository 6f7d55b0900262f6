// Textures, as layers of two arrays, so that materials differ by numbers and not by bindings.
#include "scene/content/textures.h"

#include "scene/state/scene.h"

#include <string.h>

#define MAX_SOURCE_SIZE 32768

typedef struct source {
    const uint8_t *pixels;
    uint32_t width, height;
    const float *linear; // by byte, for colour; NULL for data
} source;

// The mean, in linear light, of the source's pixels under one of the target's.
static void average(const source *from, uint32_t x, uint32_t y, uint32_t size, uint8_t *pixel) {
    uint32_t left = x * from->width / size, right = ((x + 1) * from->width + size - 1) / size;
    uint32_t top = y * from->height / size, bottom = ((y + 1) * from->height + size - 1) / size;
    for (int channel = 0; channel < 4; channel++) {
        bool encoded = from->linear && channel < 3;
        float sum = 0;
        for (uint32_t row = top; row < bottom; row++) {
            for (uint32_t column = left; column < right; column++) {
                uint8_t byte = from->pixels[((size_t)row * from->width + column) * 4 + channel];
                sum += encoded ? from->linear[byte] : (float)byte / 255;
            }
        }
        float mean = sum / (float)((right - left) * (bottom - top));
        pixel[channel] = (uint8_t)((encoded ? tw_to_srgb(mean) : mean) * 255 + 0.5f);
    }
}

static void resample(const source *from, uint32_t size, uint8_t *pixels) {
    if (from->width == size && from->height == size) {
        memcpy(pixels, from->pixels, (size_t)size * size * 4);
        return;
    }
    bool plain = from->width == 1 && from->height == 1;
    for (uint32_t i = 0; i < size * size; i++) {
        if (plain)
            memcpy(pixels + (size_t)i * 4, from->pixels, 4);
        else
            average(from, i % size, i / size, size, pixels + (size_t)i * 4);
    }
}

static tw_gpu_array_kind array_for(bool data) {
    return data ? TW_GPU_ARRAY_DATA_TEXTURES : TW_GPU_ARRAY_COLOR_TEXTURES;
}

tw_result tw_scene_prepare_texture(const tw_scene *scene, const tw_texture_desc *desc,
                                   tw_prepared_texture *texture) {
    tw_texture_desc ours;
    TW_RT_TRY(TW_READ_STRUCT(&scene->host, &ours, desc));
    if (!ours.pixels || ours.width - 1 >= MAX_SOURCE_SIZE || ours.height - 1 >= MAX_SOURCE_SIZE)
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "a texture needs pixels, and a width and height from 1 to %d",
                          MAX_SOURCE_SIZE);
    uint32_t bytes = scene->arrays[array_for(ours.data)].item_bytes;
    *texture = (tw_prepared_texture){tw_rt_allocate(&scene->host, bytes, 1), bytes, ours.data};
    if (!texture->bytes)
        return TW_RESULT_OUT_OF_HOST_MEMORY;

    float linear[256];
    for (int byte = 0; byte < 256; byte++)
        linear[byte] = tw_from_srgb((float)byte / 255);
    source from = {ours.pixels, ours.width, ours.height, ours.data ? NULL : linear};
    uint8_t *mip = texture->bytes;
    for (uint32_t size = scene->desc.texture_size; size; size /= 2) {
        resample(&from, size, mip);
        if (from.width * from.height > 1)
            from = (source){mip, size, size, from.linear};
        mip += (size_t)size * size * 4;
    }
    return TW_RESULT_OK;
}

tw_result tw_scene_add_prepared_texture(tw_scene *scene, const tw_prepared_texture *texture,
                                        tw_texture_id *id) {
    tw_gpu_array *array = &scene->arrays[array_for(texture->data)];
    TW_RT_TRY(tw_gpu_array_make_room(&scene->host, array, 1));
    uint32_t layer = tw_gpu_array_put(array, texture->bytes, 1);
    if (id)
        *id = layer * 2 + texture->data;
    return TW_RESULT_OK;
}

tw_result tw_scene_add_texture(tw_scene *scene, const tw_texture_desc *desc, tw_texture_id *id) {
    TW_RT_NEED(scene);
    tw_prepared_texture prepared = {0};
    TW_RT_TRY(tw_scene_prepare_texture(scene, desc, &prepared));
    tw_result result = tw_scene_add_prepared_texture(scene, &prepared, id);
    tw_rt_free(&scene->host, prepared.bytes);
    return result;
}

tw_result tw_scene_add_blank_textures(tw_scene *scene) {
    static const uint8_t white[4] = {255, 255, 255, 255}, flat[4] = {128, 128, 255, 255};
    const tw_texture_desc blanks[] = {{sizeof *blanks, 1, 1, white, false},
                                      {sizeof *blanks, 1, 1, white, true},
                                      {sizeof *blanks, 1, 1, flat, true}};
    for (size_t i = 0; i < sizeof blanks / sizeof *blanks; i++)
        TW_RT_TRY(tw_scene_add_texture(scene, &blanks[i], NULL));
    return TW_RESULT_OK;
}

bool tw_scene_texture_layer(const tw_scene *scene, tw_texture_id texture, bool data, float *layer) {
    if (!texture)
        return true;
    uint32_t index = texture / 2;
    *layer = (float)index;
    return texture % 2 == data && tw_gpu_array_has(&scene->arrays[array_for(data)], index);
}

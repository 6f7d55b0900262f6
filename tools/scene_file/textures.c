#include "tools/scene_file/textures.h"

#include "support/files.h"
#include "support/messages.h"
#include "tools/scene_file/content.h"
#include "tools/scene_file/images.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/patterns.h"
#include "tools/scene_file/values.h"

#include <errno.h>
#include <string.h>

typedef enum texture_use { AS_COLOR, AS_NORMAL, AS_DATA } texture_use;
static const char *const use_names[] = {
    [AS_COLOR] = "color", [AS_NORMAL] = "normal", [AS_DATA] = "data", NULL};

static const char *const keys[] = {TW_PATTERN_KEYS, "file",     "as", "colors",
                                   "depth",         "channels", NULL};

static void load_file(tw_scene_file *scene_file, const tw_node *file, tw_texture_desc *texture) {
    const char *path = tw_read_relative_path(scene_file, file);
    size_t size = 0;
    const void *bytes = tw_read_file(&scene_file->arena, path, TW_MAX_IMAGE_BYTES, &size);
    if (!bytes) {
        tw_report(scene_file->reader.diagnostics, file->at, TW_MESSAGE_CANNOT_READ, path,
                  strerror(errno));
        return;
    }
    const char *cause = tw_decode_image(&scene_file->arena, bytes, size, texture);
    if (cause)
        tw_report(scene_file->reader.diagnostics, file->at, TW_MESSAGE_BAD_IMAGE, path, cause);
}

static uint8_t to_byte(float value) {
    return (uint8_t)(tw_clamp(value, 0, 1) * 255 + 0.5f);
}

// The pattern runs through the colours, evenly spaced.
static void paint_colors(tw_scene_file *scene_file, const tw_node *node, uint32_t size, bool data,
                         uint8_t *pixels) {
    const tw_node *list = tw_node_get(node, "colors");
    float colors[8][4] = {{0, 0, 0, 1}, {1, 1, 1, 1}};
    uint32_t count = list ? tw_node_count(list) : 2;
    if (count < 2 || count > TW_COUNT(colors)) {
        tw_report_expected(&scene_file->reader, list, "2 to 8 colours");
        return;
    }
    for (uint32_t i = 0; list && i < count; i++)
        tw_read_color(scene_file, tw_node_item(list, i), 4, colors[i]);
    const float *values = tw_paint_pattern(scene_file, node, size);
    for (uint32_t i = 0; i < size * size * 4; i++) {
        float place = values[i / 4] * (float)(count - 1);
        uint32_t low = (uint32_t)fminf(place, (float)(count - 2));
        float value = tw_mix(colors[low][i % 4], colors[low + 1][i % 4], place - (float)low);
        pixels[i] = to_byte(data || i % 4 == 3 ? value : tw_to_srgb(value));
    }
}

// The pattern is a height, of `depth` times the texture's width. Green points up, as in glTF.
static void paint_normals(tw_scene_file *scene_file, const tw_node *node, uint32_t size,
                          uint8_t *pixels) {
    const float *heights = tw_paint_pattern(scene_file, node, size);
    float slope = tw_get_float(scene_file, node, "depth", 0.01f) * (float)size / 2;
    for (uint32_t i = 0; i < size * size; i++) {
        uint32_t x = i % size, y = i / size;
        float left = heights[y * size + (x + size - 1) % size];
        float right = heights[y * size + (x + 1) % size];
        float above = heights[(y + size - 1) % size * size + x];
        float below = heights[(y + 1) % size * size + x];
        tw_vec3 normal = tw_unit_or((tw_vec3){(left - right) * slope, (below - above) * slope, 1},
                                    (tw_vec3){0, 0, 1});
        const uint8_t pixel[4] = {to_byte(normal.x / 2 + 0.5f), to_byte(normal.y / 2 + 0.5f),
                                  to_byte(normal.z / 2 + 0.5f), to_byte(heights[i])};
        memcpy(pixels + (size_t)i * 4, pixel, sizeof pixel);
    }
}

// Each channel is a number or a pattern. Those left out are 1.
static void paint_channels(tw_scene_file *scene_file, const tw_node *list, uint32_t size,
                           uint8_t *pixels) {
    if (tw_node_count(list) > 4)
        tw_report_expected(&scene_file->reader, list, "at most 4 channels");
    for (uint32_t channel = 0; channel < 4; channel++) {
        const tw_node *node = channel < tw_node_count(list) ? tw_node_item(list, channel) : NULL;
        const float *values = NULL;
        float constant = 1;
        if (tw_node_is(node, TW_NODE_MAP)) {
            tw_check_keys(&scene_file->reader, node, (const char *[]){TW_PATTERN_KEYS, NULL},
                          "a channel");
            values = tw_paint_pattern(scene_file, node, size);
        } else {
            tw_read_floats(scene_file, node, 1, 1, &constant);
        }
        for (uint32_t i = 0; i < size * size; i++)
            pixels[i * 4 + channel] = to_byte(values ? values[i] : constant);
    }
}

void tw_read_texture(tw_scene_file *scene_file, const char *name, const tw_node *node) {
    tw_check_keys(&scene_file->reader, node, keys, "a texture");
    const tw_node *file = tw_node_get(node, "file"), *channels = tw_node_get(node, "channels");
    texture_use use = (texture_use)tw_read_word(&scene_file->reader, tw_node_get(node, "as"),
                                                use_names, channels ? AS_DATA : AS_COLOR);
    uint32_t size = scene_file->desc.texture_size;
    uint8_t *pixels = file ? NULL : tw_allocate(&scene_file->arena, (size_t)size * size, 4);
    tw_texture_desc texture = {sizeof texture, size, size, pixels, use != AS_COLOR};
    if (file)
        load_file(scene_file, file, &texture);
    else if (channels)
        paint_channels(scene_file, channels, size, pixels);
    else if (use == AS_NORMAL)
        paint_normals(scene_file, node, size, pixels);
    else
        paint_colors(scene_file, node, size, texture.data, pixels);

    tw_texture_id id = 0;
    if (!tw_has_errors(scene_file))
        id = tw_put_texture(scene_file, &texture);
    tw_names_set(&scene_file->arena, &scene_file->textures, name, id);
}

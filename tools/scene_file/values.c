#include "tools/scene_file/values.h"

#include "support/files.h"
#include "support/suggest.h"
#include "support/text.h"
#include "tools/scene_file/messages.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

// Beyond this, floats lose all meaning in the arithmetic that follows.
#define LARGEST_NUMBER 1e12

bool tw_has_errors(const tw_scene_file *scene_file) {
    return scene_file->reader.diagnostics->errors != 0;
}

static float read_float(tw_scene_file *scene_file, const tw_node *node, float otherwise) {
    double number = tw_read_number(&scene_file->reader, node, otherwise);
    if (!node || fabs(number) <= LARGEST_NUMBER)
        return (float)number;
    tw_report_expected(&scene_file->reader, node, "a smaller number");
    return otherwise;
}

float tw_get_float(tw_scene_file *scene_file, const tw_node *map, const char *key,
                   float otherwise) {
    return read_float(scene_file, tw_node_get(map, key), otherwise);
}

float tw_get_positive(tw_scene_file *scene_file, const tw_node *map, const char *key,
                      float otherwise) {
    const tw_node *node = tw_node_get(map, key);
    float number = read_float(scene_file, node, 1);
    if (number <= 0)
        tw_report_expected(&scene_file->reader, node, "a number above 0");
    return node && number > 0 ? number : otherwise;
}

float tw_never_zero(float number) {
    return tw_or(number, FLT_MIN);
}

void tw_read_floats(tw_scene_file *scene_file, const tw_node *node, uint32_t least, uint32_t most,
                    float *numbers) {
    uint32_t count = tw_node_count(node);
    if (!node || !tw_check_commas(&scene_file->reader, node))
        return;
    if (count < least || count > most) {
        if (!tw_report_split_number(&scene_file->reader, node))
            tw_report_expected(&scene_file->reader, node,
                               tw_format(&scene_file->arena, "%u numbers", most));
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = read_float(scene_file, tw_node_item(node, i), numbers[i]);
    for (uint32_t i = 1; i < most && tw_node_is(node, TW_NODE_SCALAR); i++)
        numbers[i] = numbers[0];
}

tw_vec3 tw_get_vector(tw_scene_file *scene_file, const tw_node *map, const char *key,
                      tw_vec3 otherwise) {
    const tw_node *node = tw_node_get(map, key);
    float xyz[3] = {otherwise.x, otherwise.y, otherwise.z};
    tw_read_floats(scene_file, node, tw_node_is(node, TW_NODE_SCALAR) ? 1 : 3, 3, xyz);
    return tw_vec3_at(xyz);
}

void tw_get_point(tw_scene_file *scene_file, const tw_node *map, const char *key, float *xyz) {
    tw_vec3_store(xyz, tw_get_vector(scene_file, map, key, tw_vec3_at(xyz)));
}

static void read_hex_color(tw_scene_file *scene_file, const tw_node *node, float rgba[4]) {
    size_t digits = strspn(node->text + 1, "0123456789abcdefABCDEF");
    if ((digits != 6 && digits != 8) || node->text[digits + 1]) {
        tw_report_expected(&scene_file->reader, node, "a colour such as \"#ffa040\"");
        return;
    }
    for (size_t i = 0; i < digits / 2; i++) {
        char pair[3] = {node->text[1 + 2 * i], node->text[2 + 2 * i]};
        float value = (float)strtoul(pair, NULL, 16) / 255;
        rgba[i] = i < 3 ? tw_from_srgb(value) : value;
    }
}

void tw_read_color(tw_scene_file *scene_file, const tw_node *node, uint32_t channels,
                   float *color) {
    float rgba[4] = {1, 1, 1, 1};
    if (!node)
        return;
    if (node->text[0] == '#')
        read_hex_color(scene_file, node, rgba);
    else if (node->kind == TW_NODE_SCALAR)
        tw_read_floats(scene_file, node, 1, 3, rgba);
    else
        tw_read_floats(scene_file, node, 3, channels, rgba);
    memcpy(color, rgba, channels * sizeof *color);
}

const char *tw_read_joined_words(tw_scene_file *scene_file, const tw_node *list) {
    tw_strings words = tw_read_texts(&scene_file->reader, list);
    tw_text text = {&scene_file->arena};
    for (uint32_t i = 0; i < words.count; i++)
        tw_append(&text, "%s ", words.items[i]);
    return text.data;
}

const char *tw_read_relative_path(tw_scene_file *scene_file, const tw_node *name) {
    const char *path = tw_read_text(&scene_file->reader, name, "");
    return tw_path_beside(&scene_file->arena, name->at.source->path, path);
}

uint32_t tw_look_up_name(tw_scene_file *scene_file, const tw_node *name, const tw_names *names,
                         const char *noun) {
    const char *text = tw_read_text(&scene_file->reader, name, NULL);
    uint32_t index = text ? tw_names_find(names, text) : TW_NONE;
    if (!text || index != TW_NONE)
        return index;
    tw_suggestion nearest = {text};
    for (uint32_t i = 0; i < scene_file->declared.count; i++)
        if (tw_names_find(names, scene_file->declared.items[i]) != TW_NONE)
            tw_suggest(&nearest, scene_file->declared.items[i]);
    tw_report_hint(scene_file->reader.diagnostics, name->at,
                   tw_suggestion_hint(&scene_file->arena, &nearest), TW_MESSAGE_SCENE_UNKNOWN_NAME,
                   noun, text);
    return TW_NONE;
}

uint32_t tw_get_seed(tw_scene_file *scene_file, const tw_node *node) {
    return tw_read_integer(&scene_file->reader, tw_node_get(node, "seed"), 0, INT32_MAX, 0);
}

void tw_get_parameters(tw_scene_file *scene_file, const tw_node *map, uint32_t most,
                       float (*vectors)[4]) {
    const tw_node *list = tw_node_get(map, "parameters");
    if (tw_node_count(list) > most)
        tw_report_expected(&scene_file->reader, list,
                           tw_format(&scene_file->arena, "at most %u vectors", most));
    for (uint32_t i = 0; i < tw_node_count(list) && i < most; i++)
        tw_read_floats(scene_file, tw_node_item(list, i), 1, 4, vectors[i]);
}

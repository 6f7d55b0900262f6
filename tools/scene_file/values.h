// The kinds of value that scene files have. A tw_get_ function takes a map and finds a key in
// it; a tw_read_ function takes the value itself. Each leaves its result alone, or gives
// `otherwise`, where the value is left out or wrong.
#ifndef TW_TOOLS_SCENE_FILE_VALUES_H
#define TW_TOOLS_SCENE_FILE_VALUES_H

#include "tools/scene_file/state.h"

float tw_get_float(tw_scene_file *scene_file, const tw_node *map, const char *key, float otherwise);
float tw_get_positive(tw_scene_file *scene_file, const tw_node *map, const char *key,
                      float otherwise);

// For a field of the scene library's in which 0 would stand for a default.
float tw_never_zero(float number);

// From `least` to `most` numbers. If `least` is 1, a lone number stands for all.
void tw_read_floats(tw_scene_file *scene_file, const tw_node *node, uint32_t least, uint32_t most,
                    float *numbers);
tw_vec3 tw_get_vector(tw_scene_file *scene_file, const tw_node *map, const char *key,
                      tw_vec3 otherwise);
void tw_get_point(tw_scene_file *scene_file, const tw_node *map, const char *key, float *xyz);

// A grey, three or four linear numbers, or sRGB as "#rrggbb" or "#rrggbbaa".
void tw_read_color(tw_scene_file *scene_file, const tw_node *node, uint32_t channels, float *color);

// A list's words, with spaces between; or NULL.
const char *tw_read_joined_words(tw_scene_file *scene_file, const tw_node *list);

// A path, from the file that names it.
const char *tw_read_relative_path(tw_scene_file *scene_file, const tw_node *name);

// What a name stands for; TW_NONE if it is left out or, after a report, unknown.
uint32_t tw_look_up_name(tw_scene_file *scene_file, const tw_node *name, const tw_names *names,
                         const char *noun);

// The key `parameters`: up to `most` vectors.
void tw_get_parameters(tw_scene_file *scene_file, const tw_node *map, uint32_t most,
                       float (*vectors)[4]);

// The key `seed`, or 0.
uint32_t tw_get_seed(tw_scene_file *scene_file, const tw_node *node);

bool tw_has_errors(const tw_scene_file *scene_file);

#endif

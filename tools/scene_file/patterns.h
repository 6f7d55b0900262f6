// The patterns of generated textures. Each is a value from 0 to 1 over the unit square, and tiles.
#ifndef TW_TOOLS_SCENE_FILE_PATTERNS_H
#define TW_TOOLS_SCENE_FILE_PATTERNS_H

#include "tools/scene_file/state.h"

#define TW_PATTERN_KEYS "pattern", "repeat", "width", "seed", "grain"

// A pattern's value, from 0 to 1, at each of size * size pixels. It tiles.
float *tw_paint_pattern(tw_scene_file *scene_file, const tw_node *node, uint32_t size);

#endif

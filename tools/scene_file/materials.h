// The `materials` section.
#ifndef TW_TOOLS_SCENE_FILE_MATERIALS_H
#define TW_TOOLS_SCENE_FILE_MATERIALS_H

#include "tools/scene_file/state.h"

void tw_read_material(tw_scene_file *scene_file, const char *name, const tw_node *node);

// The keywords that the shader library has for what a material uses.
const char *tw_implied_keywords(tw_arena *arena, const tw_material_desc *desc);

#endif

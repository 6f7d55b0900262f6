// Textures: an image file, or patterns as colours, normals or masks.
#ifndef TW_TOOLS_SCENE_FILE_TEXTURES_H
#define TW_TOOLS_SCENE_FILE_TEXTURES_H

#include "tools/scene_file/state.h"

void tw_read_texture(tw_scene_file *scene_file, const char *name, const tw_node *node);

#endif

// The `lighting` section: the sun and its shadows, the sky and fog.
#ifndef TW_TOOLS_SCENE_FILE_LIGHTING_H
#define TW_TOOLS_SCENE_FILE_LIGHTING_H

#include "tools/scene_file/state.h"

void tw_read_lighting(tw_scene_file *scene_file, const tw_node *root);

#endif

// The `cameras` section, whose entries become the scene's views.
#ifndef TW_TOOLS_SCENE_FILE_CAMERAS_H
#define TW_TOOLS_SCENE_FILE_CAMERAS_H

#include "tools/scene_file/state.h"

void tw_read_camera(tw_scene_file *scene_file, const char *name, const tw_node *node);
void tw_add_camera(tw_scene_file *scene_file, tw_camera_entry camera);

#endif

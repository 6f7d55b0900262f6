// A scene file's `volumes`.
#ifndef TW_TOOLS_SCENE_FILE_VOLUMES_H
#define TW_TOOLS_SCENE_FILE_VOLUMES_H

#include "tools/scene_file/state.h"

void tw_read_volumes(tw_scene_file *scene_file, const tw_node *root);

// Warns, once, of the parameters that volumes set and that the pack's effects cannot follow.
void tw_check_adjustable(tw_scene_file *scene_file, const tw_pack *pack);

#endif

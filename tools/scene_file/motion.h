// Where everything is at a time. Nothing accumulates, so any frame can be drawn alone.
#ifndef TW_TOOLS_SCENE_FILE_MOTION_H
#define TW_TOOLS_SCENE_FILE_MOTION_H

#include "tools/scene_file/state.h"

void tw_move_anchor(tw_scene_file *scene_file, uint32_t index, float time);
tw_mat4 tw_world_matrix(const tw_scene_file *scene_file, tw_place place);
tw_result tw_move_scene(tw_scene_file *scene_file, float time);

#endif

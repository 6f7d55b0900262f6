// Setting up cameras.
#ifndef TW_SCENE_DRAW_CAMERAS_H
#define TW_SCENE_DRAW_CAMERAS_H

#include "scene/state/frame.h"

void tw_scene_aim_camera(tw_camera *camera, tw_mat4 view, tw_mat4 projection);
void tw_scene_set_up_views(tw_scene *scene);

#endif

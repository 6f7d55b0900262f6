// Animation clips.
#ifndef TW_SCENE_CONTENT_CLIPS_H
#define TW_SCENE_CONTENT_CLIPS_H

#include "scene/base/common.h"

tw_result tw_scene_add_rest_pose(tw_scene *scene);

#endif

// Animation clips.
#ifndef TW_SCENE_CONTENT_CLIPS_H
#define TW_SCENE_CONTENT_CLIPS_H

#include "scene/base/common.h"

tw_result tw_scene_add_rest_pose(tw_scene *scene);

// Copies the application's struct, and checks it.
tw_result tw_scene_read_clip(const tw_scene *scene, const tw_clip_desc *desc, tw_clip_desc *ours);

bool tw_scene_has_clip(const tw_scene *scene, tw_clip_id id);

#endif

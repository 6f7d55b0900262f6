// Volumes, which blend parameters by where the camera is.
#ifndef TW_SCENE_CONTENT_VOLUMES_H
#define TW_SCENE_CONTENT_VOLUMES_H

#include "scene/base/common.h"

// Once in each frame, before anything reads the lighting.
void tw_scene_blend_volumes(tw_scene *scene);

#endif

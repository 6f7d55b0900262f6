// The boxes inside objects that hide what is behind them.
#ifndef TW_SCENE_CONTENT_OCCLUDERS_H
#define TW_SCENE_CONTENT_OCCLUDERS_H

#include "scene/base/common.h"

// For an object that is being removed.
void tw_scene_remove_occluders(tw_scene *scene, uint32_t object);

#endif

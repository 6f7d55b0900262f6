// Shadow cameras.
#ifndef TW_SCENE_DRAW_SHADOWS_H
#define TW_SCENE_DRAW_SHADOWS_H

#include "scene/base/common.h"

// Call it after the views are set up.
void tw_scene_set_up_shadows(tw_scene *scene);

#endif

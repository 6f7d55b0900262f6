// The lighting that a frame uses.
#ifndef TW_SCENE_CONTENT_LIGHTING_H
#define TW_SCENE_CONTENT_LIGHTING_H

#include "scene/base/common.h"

// Follows the application's lighting and the latest blend. Only a changed sky is uploaded.
void tw_scene_update_lighting(tw_scene *scene);

#endif

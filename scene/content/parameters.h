// The parameters that can be adjusted at run time, and where their values go.
#ifndef TW_SCENE_CONTENT_PARAMETERS_H
#define TW_SCENE_CONTENT_PARAMETERS_H

#include "scene/state/volumes.h"

// Finds a parameter, and checks `value` for it unless that is NULL.
tw_result tw_scene_find_parameter(const tw_scene *scene, const char *name, const float *value,
                                  uint32_t *index);

// The application's lighting, under the latest blend.
tw_lighting_desc tw_scene_adjusted_lighting(const tw_scene *scene);

// Gives the latest blend to the frame's block, whose `parameters` are the application's.
void tw_scene_adjust_frame(tw_scene *scene);

#endif

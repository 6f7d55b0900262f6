// The passes that the scene serves.
#ifndef TW_SCENE_DRAW_PASSES_H
#define TW_SCENE_DRAW_PASSES_H

#include "scene/base/common.h"

void tw_scene_forget_passes(tw_scene *scene);

// Finds the plan's passes and their cameras.
tw_result tw_scene_plan_passes(tw_scene *scene, tw_graph *graph, uint32_t generation);

#endif

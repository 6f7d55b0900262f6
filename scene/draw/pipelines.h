// Pipelines for materials.
#ifndef TW_SCENE_DRAW_PIPELINES_H
#define TW_SCENE_DRAW_PIPELINES_H

#include "scene/state/frame.h"

// Gives a `draw` pass a pipeline for each variant in its layers.
tw_result tw_scene_prepare_pipelines(tw_scene *scene, tw_scene_pass *pass);

#endif

// From cameras to batches.
#ifndef TW_SCENE_DRAW_BATCHES_H
#define TW_SCENE_DRAW_BATCHES_H

#include "scene/base/common.h"

// Culls the cameras that need it.
tw_result tw_scene_batch_cameras(tw_scene *scene);

#endif

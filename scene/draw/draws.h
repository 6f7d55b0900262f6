// From batches to draws.
#ifndef TW_SCENE_DRAW_DRAWS_H
#define TW_SCENE_DRAW_DRAWS_H

#include "scene/base/common.h"

// Orders each pass's batches into draws.
tw_result tw_scene_list_draws(tw_scene *scene);

#endif

// Views by name.
#ifndef TW_SCENE_CONTENT_VIEWS_H
#define TW_SCENE_CONTENT_VIEWS_H

#include "scene/base/common.h"

// A view's index, or TW_SCENE_NONE.
uint32_t tw_scene_find_view(const tw_scene *scene, const char *name);

#endif

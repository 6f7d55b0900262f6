// What a frame needs of objects.
#ifndef TW_SCENE_CONTENT_OBJECTS_H
#define TW_SCENE_CONTENT_OBJECTS_H

#include "scene/base/common.h"

// A layer's bit, or 0.
uint32_t tw_scene_layer_bit(const tw_scene *scene, const char *name, size_t length);

// After an upload, makes each move last frame's.
void tw_scene_settle_objects(tw_scene *scene);

#endif

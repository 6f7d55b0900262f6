// The layers of the texture arrays.
#ifndef TW_SCENE_CONTENT_TEXTURES_H
#define TW_SCENE_CONTENT_TEXTURES_H

#include "scene/base/common.h"

// Adds the layers that materials without textures use.
tw_result tw_scene_add_blank_textures(tw_scene *scene);

// Finds a texture's layer. False if it doesn't exist, or is of the other kind.
bool tw_scene_texture_layer(const tw_scene *scene, tw_texture_id texture, bool data, float *layer);

#endif

// The layers of the texture arrays.
#ifndef TW_SCENE_CONTENT_TEXTURES_H
#define TW_SCENE_CONTENT_TEXTURES_H

#include "scene/base/common.h"

#define TW_FLAT_NORMAL_LAYER 1 // the last of the blank data textures

// A texture at the scene's size, with its mips. Making it is the slow part, and needs no lock.
typedef struct tw_prepared_texture {
    uint8_t *bytes; // the caller frees it
    size_t size;
    bool data;
} tw_prepared_texture;

tw_result tw_scene_prepare_texture(const tw_scene *scene, const tw_texture_desc *desc,
                                   tw_prepared_texture *texture);
tw_result tw_scene_add_prepared_texture(tw_scene *scene, const tw_prepared_texture *texture,
                                        tw_texture_id *id);

// Adds the layers that materials without textures use.
tw_result tw_scene_add_blank_textures(tw_scene *scene);

// Finds a texture's layer. False if it doesn't exist, or is of the other kind.
bool tw_scene_texture_layer(const tw_scene *scene, tw_texture_id texture, bool data, float *layer);

#endif

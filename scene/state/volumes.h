// A scene's volumes, and what they and the application make of its parameters.
#ifndef TW_SCENE_STATE_VOLUMES_H
#define TW_SCENE_STATE_VOLUMES_H

#include "scene/base/array.h"
#include "scene/gpu/blocks.h"

#include <tilewright/volumes.h>

// The parameters come in three runs: the effects', the lighting's, and tw_frame.parameters.
enum {
    TW_FIRST_LIGHTING_PARAMETER = TW_SCENE_EFFECT_PARAMETERS,
    TW_FIRST_FRAME_PARAMETER = TW_FIRST_LIGHTING_PARAMETER + 11,
    TW_PARAMETER_COUNT = TW_FIRST_FRAME_PARAMETER + 8
};

// Takes a parameter's own value to own * (1 - share) + added. Any series of blends has this form,
// so the scene need not know the values that a description has compiled into its shaders.
typedef struct tw_blend {
    float added[4], share;
} tw_blend;

// A box with rounded edges: a sphere has no extent, and a box no radius.
typedef struct tw_volume_place {
    tw_vec3 center, axes[3];
    float half_size[3], radius, fade, weight;
    int32_t priority;
    uint32_t index; // of its values
    uint64_t serial;
} tw_volume_place;

typedef struct tw_volume_values {
    bool used;
    uint32_t count;
    uint8_t parameters[TW_PARAMETER_COUNT];
    float values[TW_PARAMETER_COUNT][4];
} tw_volume_values;

typedef struct tw_scene_volumes {
    TW_ARRAY(tw_volume_place) places;  // in the order of blending
    TW_ARRAY(tw_volume_values) values; // by id
    uint64_t serial;
    bool has_point;
    tw_vec3 point;
    tw_blend direct[TW_PARAMETER_COUNT], blended[TW_PARAMETER_COUNT];
    tw_lighting_desc lighting; // as the application gave it, with the defaults filled in
} tw_scene_volumes;

#endif

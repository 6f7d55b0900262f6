// Frustum culling, and the choice of levels of detail.
#ifndef TW_SCENE_CULL_CULL_H
#define TW_SCENE_CULL_CULL_H

#include "scene/cull/depth_buffer.h"
#include "scene/cull/tree.h"

// Inside is where dot(plane, (x, y, z, 1)) >= 0 for all six, whose normals are unit vectors.
typedef struct tw_frustum {
    float planes[6][4];
} tw_frustum;

// The squares of the sizes below which a group moves to each next level of detail, in falling
// order. Below all four, it vanishes.
typedef struct tw_level_limits {
    float sizes[TW_SCENE_MAX_LEVELS];
} tw_level_limits;

// A sphere's size is radius * magnification / distance from the eye, or without the distance if
// the view is orthographic.
typedef struct tw_cull_query {
    tw_frustum frustum;
    tw_vec3 eye;
    float magnification;
    bool orthographic;
    const tw_level_limits *limits; // by group

    // Each of these may be NULL.
    const uint32_t *gates;     // by object
    const uint8_t *shut_gates; // whose objects are left out
    const tw_depth_buffer *occluders;
    const uint8_t *spared_groups; // which the occluders don't hide
} tw_cull_query;

// A list of objects for each group and level, each with room for its whole group.
typedef struct tw_cull_bins {
    uint32_t *objects;
    uint32_t *ends; // by group * TW_SCENE_MAX_LEVELS + level: where its next object goes
} tw_cull_bins;

tw_frustum tw_frustum_of(tw_mat4 view_projection);
bool tw_frustum_touches(const tw_frustum *frustum, tw_sphere sphere);

// Appends each visible object to its list.
void tw_tree_cull(const tw_tree *tree, const tw_cull_query *query, tw_cull_bins bins);

#endif

// Where objects are, for culling: bounding spheres, 32 to a leaf and laid out for vector code.
// Baking sorts the leaves under a hierarchy of boxes. Objects that come or move afterwards go into
// loose leaves, which follow the baked ones and have no boxes, so the hierarchy never loosens.
#ifndef TW_SCENE_TREE_H
#define TW_SCENE_TREE_H

#include "scene/geometry.h"
#include "scene/host.h"

#define TW_LEAF_SIZE 32

typedef struct tw_tree_leaf {
    float x[TW_LEAF_SIZE], y[TW_LEAF_SIZE], z[TW_LEAF_SIZE], radius[TW_LEAF_SIZE];
    uint32_t groups[TW_LEAF_SIZE], objects[TW_LEAF_SIZE];
    uint32_t count;
} tw_tree_leaf;

// Depth first. A node over n leaves is followed by its left child, over the first n / 2 of them.
typedef struct tw_tree_node {
    tw_vec3 center, half_size;
} tw_tree_node;

// Zero is an empty tree.
typedef struct tw_tree {
    TW_ARRAY(tw_tree_leaf) leaves;
    TW_ARRAY(tw_tree_node) nodes;
    TW_ARRAY(uint32_t) places; // by object: leaf * TW_LEAF_SIZE + lane
    uint32_t baked_leaves, object_count, added_since_baking;
} tw_tree;

void tw_tree_free(const tw_scene_host *host, tw_tree *tree);
tw_result tw_tree_insert(const tw_scene_host *host, tw_tree *tree, uint32_t object, uint32_t group,
                         tw_sphere bounds);
tw_result tw_tree_move(const tw_scene_host *host, tw_tree *tree, uint32_t object, tw_sphere bounds);
void tw_tree_remove(tw_tree *tree, uint32_t object);
tw_result tw_tree_bake(const tw_scene_host *host, tw_tree *tree);

static inline tw_sphere tw_tree_bounds(const tw_tree *tree, uint32_t object) {
    const tw_tree_leaf *leaf = &tree->leaves.items[tree->places.items[object] / TW_LEAF_SIZE];
    uint32_t lane = tree->places.items[object] % TW_LEAF_SIZE;
    return (tw_sphere){{leaf->x[lane], leaf->y[lane], leaf->z[lane]}, leaf->radius[lane]};
}

// Inside is where dot(plane, (x, y, z, 1)) >= 0 for all six, whose normals are unit vectors.
typedef struct tw_frustum {
    float planes[6][4];
} tw_frustum;

tw_frustum tw_frustum_of(tw_mat4 view_projection);
bool tw_frustum_touches(const tw_frustum *frustum, tw_sphere sphere);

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
} tw_cull_query;

// A list of objects for each group and level, each with room for its whole group.
typedef struct tw_cull_bins {
    uint32_t *objects;
    uint32_t *ends; // by group * TW_SCENE_MAX_LEVELS + level: where its next object goes
} tw_cull_bins;

// Appends each visible object to its list.
void tw_tree_cull(const tw_tree *tree, const tw_cull_query *query, tw_cull_bins bins);

#endif

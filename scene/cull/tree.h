// Where objects are, for culling: bounding spheres, 32 to a leaf and laid out for vector code.
// Baking sorts the leaves under a hierarchy of boxes. Objects that come or move afterwards go into
// loose leaves, which follow the baked ones and have no boxes, so the hierarchy never loosens.
#ifndef TW_SCENE_CULL_TREE_H
#define TW_SCENE_CULL_TREE_H

#include "scene/base/array.h"
#include "scene/base/geometry.h"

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

static inline tw_sphere tw_tree_bounds(const tw_tree *tree, uint32_t object) {
    const tw_tree_leaf *leaf = &tree->leaves.items[tree->places.items[object] / TW_LEAF_SIZE];
    uint32_t lane = tree->places.items[object] % TW_LEAF_SIZE;
    return (tw_sphere){{leaf->x[lane], leaf->y[lane], leaf->z[lane]}, leaf->radius[lane]};
}

void tw_tree_free(const tw_rt_host *host, tw_tree *tree);
tw_result tw_tree_insert(const tw_rt_host *host, tw_tree *tree, uint32_t object, uint32_t group,
                         tw_sphere bounds);
void tw_tree_remove(tw_tree *tree, uint32_t object);
tw_result tw_tree_move(const tw_rt_host *host, tw_tree *tree, uint32_t object, tw_sphere bounds);
tw_result tw_tree_bake(const tw_rt_host *host, tw_tree *tree);

#endif

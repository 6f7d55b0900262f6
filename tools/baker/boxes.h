// A hierarchy of boxes with four children to a node, and the walk of a ray through it.
#ifndef TW_TOOLS_BAKER_BOXES_H
#define TW_TOOLS_BAKER_BOXES_H

#include "scene/base/geometry.h"
#include "scene/cull/lanes.h"
#include "support/arena.h"

#define TW_BOX_TREE_DEPTH 48

typedef struct tw_box {
    float least[3], most[3];
} tw_box;

#define TW_EMPTY_BOX ((tw_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

void tw_widen_box(tw_box *box, tw_vec3 point);

typedef struct tw_box_node {
    float sides[2][3][4]; // the least and the most, by axis, for each child
    uint32_t children[4]; // a node, or where a leaf starts in `order`
    uint32_t counts[4];   // of a leaf's items; 0 for a node
} tw_box_node;

typedef struct tw_box_tree {
    TW_LIST(tw_box_node) nodes;
    uint32_t *order; // the items, leaf after leaf
} tw_box_tree;

tw_box_tree tw_build_box_tree(tw_arena *arena, const tw_box *boxes, uint32_t count,
                              uint32_t leaf_size);

typedef struct tw_ray {
    tw_vec3 origin, direction;
    float length; // in multiples of `direction`
} tw_ray;

typedef struct tw_box_walk {
    const tw_box_tree *tree;
    float origin[3], inverse[3];
    int backward[3];
    uint32_t depth;
    struct tw_box_visit {
        uint32_t child, count;
        float entry;
    } stack[3 * TW_BOX_TREE_DEPTH + 1];
} tw_box_walk;

static inline void tw_start_walk(tw_box_walk *walk, const tw_box_tree *tree, const tw_ray *ray) {
    float direction[3];
    tw_vec3_store(direction, ray->direction);
    tw_vec3_store(walk->origin, ray->origin);
    for (int axis = 0; axis < 3; axis++) {
        walk->inverse[axis] = 1 / (fabsf(direction[axis]) > 1e-20f ? direction[axis] : 1e-20f);
        walk->backward[axis] = walk->inverse[axis] < 0;
    }
    walk->tree = tree;
    walk->depth = 1;
    walk->stack[0] = (struct tw_box_visit){0};
}

// How far along the ray each child's side is.
static inline tw_lanes tw_reach_sides(const tw_box_walk *walk, const float sides[4], int axis) {
    return tw_lanes_multiply(tw_lanes_add(tw_lanes_load(sides), tw_lanes_all(-walk->origin[axis])),
                             tw_lanes_all(walk->inverse[axis]));
}

// Stacks the children that the ray meets, with the nearest on top.
static inline void tw_open_node(tw_box_walk *walk, const tw_box_node *node, float length) {
    tw_lanes enter = tw_lanes_all(0), leave = tw_lanes_all(length);
    for (int axis = 0; axis < 3; axis++) {
        int backward = walk->backward[axis];
        enter = tw_lanes_most(tw_reach_sides(walk, node->sides[backward][axis], axis), enter);
        leave = tw_lanes_least(tw_reach_sides(walk, node->sides[1 - backward][axis], axis), leave);
    }
    float entry[4];
    tw_lanes_store(entry, enter);
    uint32_t missed = tw_lanes_below(tw_lanes_multiply(leave, tw_lanes_all(1.000001f)), enter);
    uint32_t bottom = walk->depth;
    for (uint32_t met = missed ^ 15; met; met &= met - 1) {
        uint32_t i = tw_lowest_bit(met);
        uint32_t at = walk->depth++;
        for (; at > bottom && walk->stack[at - 1].entry < entry[i]; at--)
            walk->stack[at] = walk->stack[at - 1];
        walk->stack[at] = (struct tw_box_visit){node->children[i], node->counts[i], entry[i]};
    }
}

// Finds the next leaf within `length`, which may shrink between calls. Gives its count, or 0.
static inline uint32_t tw_next_leaf(tw_box_walk *walk, float length, uint32_t *first) {
    while (walk->depth) {
        struct tw_box_visit visit = walk->stack[--walk->depth];
        if (visit.entry > length * 1.000001f)
            continue;
        *first = visit.child;
        if (visit.count)
            return visit.count;
        tw_open_node(walk, &walk->tree->nodes.items[visit.child], length);
    }
    return 0;
}

#endif

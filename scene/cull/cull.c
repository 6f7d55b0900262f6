// Walks the tree with a frustum. A box that lies inside a plane frees all below it from that
// plane's test, so most visible objects are tested against none, and only get a level of detail.
#include "scene/cull/cull.h"

#include "scene/cull/lanes.h"

#include <float.h>

#define ALL_PLANES 63u

tw_frustum tw_frustum_of(tw_mat4 view_projection) {
    // Each plane is a sum of the matrix's rows: x and y lie within w, and z between 0 and w.
    static const float sums[6][4] = {{1, 0, 0, 1},  {-1, 0, 0, 1}, {0, 1, 0, 1},
                                     {0, -1, 0, 1}, {0, 0, 1, 0},  {0, 0, -1, 1}};
    tw_frustum frustum = {0};
    for (int side = 0; side < 6; side++) {
        float *plane = frustum.planes[side];
        for (int i = 0; i < 16; i++)
            plane[i / 4] += sums[side][i % 4] * view_projection.columns[i / 4][i % 4];
        float length = tw_length(tw_vec3_at(plane));
        for (int i = 0; i < 4; i++)
            plane[i] = length > 0 ? plane[i] / length : 0;
    }
    return frustum;
}

bool tw_frustum_touches(const tw_frustum *frustum, tw_sphere sphere) {
    for (int side = 0; side < 6; side++) {
        const float *plane = frustum->planes[side];
        if (tw_dot(tw_vec3_at(plane), sphere.center) + plane[3] < -sphere.radius)
            return false;
    }
    return true;
}

typedef struct walk {
    const tw_tree *tree;
    const tw_cull_query *query;
    tw_cull_bins bins;
    bool occluded; // the node that it is under is
} walk;

// A bit for each of the leaf's spheres that lies wholly behind the plane.
static uint32_t behind(const tw_tree_leaf *leaf, const float plane[4]) {
    tw_lanes a = tw_lanes_all(plane[0]), b = tw_lanes_all(plane[1]), c = tw_lanes_all(plane[2]);
    tw_lanes limit = tw_lanes_all(-plane[3]);
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < TW_LEAF_SIZE; lane += 4) {
        tw_lanes reach = tw_lanes_load(leaf->radius + lane);
        reach = tw_lanes_multiply_add(a, tw_lanes_load(leaf->x + lane), reach);
        reach = tw_lanes_multiply_add(b, tw_lanes_load(leaf->y + lane), reach);
        reach = tw_lanes_multiply_add(c, tw_lanes_load(leaf->z + lane), reach);
        bits |= tw_lanes_below(reach, limit) << lane;
    }
    return bits;
}

static tw_lanes add_square(tw_lanes sum, const float *coordinates, float origin) {
    tw_lanes offset = tw_lanes_add(tw_lanes_load(coordinates), tw_lanes_all(-origin));
    return tw_lanes_multiply_add(offset, offset, sum);
}

static void measure(const tw_tree_leaf *leaf, const tw_cull_query *query, float *squared_sizes) {
    tw_lanes magnification = tw_lanes_all(query->magnification);
    tw_vec3 eye = query->eye;
    for (uint32_t lane = 0; lane < TW_LEAF_SIZE; lane += 4) {
        tw_lanes size = tw_lanes_multiply(tw_lanes_load(leaf->radius + lane), magnification);
        size = tw_lanes_multiply(size, size);
        if (!query->orthographic) {
            tw_lanes distance = add_square(tw_lanes_all(FLT_EPSILON), leaf->x + lane, eye.x);
            distance = add_square(distance, leaf->y + lane, eye.y);
            size = tw_lanes_divide(size, add_square(distance, leaf->z + lane, eye.z));
        }
        tw_lanes_store(squared_sizes + lane, size);
    }
}

static uint32_t shut_out(const tw_tree_leaf *leaf, const tw_cull_query *query) {
    uint32_t bits = leaf->count < TW_LEAF_SIZE ? UINT32_MAX << leaf->count : 0;
    for (uint32_t lane = 0; lane < leaf->count; lane++)
        bits |= (uint32_t)query->shut_gates[query->gates[leaf->objects[lane]]] << lane;
    return bits;
}

static uint32_t add_occluded(const walk *state, const tw_tree_leaf *leaf, uint32_t hidden) {
    const uint8_t *spared = state->query->spared_groups;
    for (uint32_t lane = 0; lane < leaf->count; lane++) {
        if (hidden >> lane & 1 || (spared && spared[leaf->groups[lane]]))
            continue;
        tw_sphere bounds = {{leaf->x[lane], leaf->y[lane], leaf->z[lane]}, leaf->radius[lane]};
        if (state->occluded || tw_depth_buffer_hides_sphere(state->query->occluders, bounds))
            hidden |= 1u << lane;
    }
    return hidden;
}

static void visit_leaf(const walk *state, const tw_tree_leaf *leaf, uint32_t planes) {
    uint32_t hidden = 0;
    for (int side = 0; planes >> side; side++)
        if (planes >> side & 1)
            hidden |= behind(leaf, state->query->frustum.planes[side]);
    if (state->query->gates && hidden != UINT32_MAX)
        hidden |= shut_out(leaf, state->query);
    if (state->query->occluders && hidden != UINT32_MAX)
        hidden = add_occluded(state, leaf, hidden);
    if (hidden == UINT32_MAX)
        return;
    float sizes[TW_LEAF_SIZE];
    measure(leaf, state->query, sizes);

    // Every object is written, and those that are visible are kept: no branch to mispredict. The
    // limits fall, so the bits of those that a size is below are 0, 1, 3, 7 or 15.
    static const uint8_t levels[16] = {[1] = 1, [3] = 2, [7] = 3};
    const tw_level_limits *limits = state->query->limits;
    const tw_cull_bins bins = state->bins;
    for (size_t lane = 0, count = leaf->count; lane < count; lane++, hidden >>= 1) {
        size_t group = leaf->groups[lane];
        uint32_t below =
            tw_lanes_below(tw_lanes_all(sizes[lane]), tw_lanes_load(limits[group].sizes));
        uint32_t *end = &bins.ends[group * TW_SCENE_MAX_LEVELS + levels[below]], place = *end;
        bins.objects[place] = leaf->objects[lane];
        *end = place + (~(hidden | below >> 3) & 1);
    }
}

static void visit_node(const walk *state, const tw_tree_node *node, uint32_t first_leaf,
                       uint32_t leaves, uint32_t planes) {
    for (int side = 0; planes >> side; side++) {
        if (!(planes >> side & 1))
            continue;
        const float *plane = state->query->frustum.planes[side];
        tw_vec3 outward = {fabsf(plane[0]), fabsf(plane[1]), fabsf(plane[2])};
        float distance = tw_dot(tw_vec3_at(plane), node->center) + plane[3];
        float reach = tw_dot(outward, node->half_size);
        if (distance < -reach)
            return;
        if (distance > reach)
            planes &= ~(1u << side);
    }
    const tw_depth_buffer *occluders = state->occluded ? NULL : state->query->occluders;
    const walk behind_occluders = {state->tree, state->query, state->bins, true};
    if (occluders && tw_depth_buffer_hides_node(occluders, node->center, node->half_size)) {
        if (!state->query->spared_groups)
            return;
        state = &behind_occluders;
    }
    if (leaves == 1 || (!planes && !occluders)) {
        for (uint32_t i = 0; i < leaves; i++)
            visit_leaf(state, &state->tree->leaves.items[first_leaf + i], planes);
        return;
    }
    uint32_t left = leaves / 2;
    visit_node(state, node + 1, first_leaf, left, planes);
    visit_node(state, node + 2 * left, first_leaf + left, leaves - left, planes);
}

void tw_tree_cull(const tw_tree *tree, const tw_cull_query *query, tw_cull_bins bins) {
    walk state = {tree, query, bins};
    if (tree->baked_leaves)
        visit_node(&state, tree->nodes.items, 0, tree->baked_leaves, ALL_PLANES);
    for (uint32_t i = tree->baked_leaves; i < tree->leaves.count; i++)
        visit_leaf(&state, &tree->leaves.items[i], ALL_PLANES);
}

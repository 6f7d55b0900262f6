// Builds the hierarchy from the top, by the surface area heuristic over bins (Wald, 2007).
#include "tools/baker/boxes.h"

#define BINS 12
// Below this depth ranges are halved, which bounds the depth of the tree.
#define DEEPEST_CHOICE (TW_BOX_TREE_DEPTH - 18)

typedef struct builder {
    tw_arena *arena;
    const tw_box *boxes;
    uint32_t leaf_size;
    tw_box_tree tree;
} builder;

typedef struct range {
    uint32_t first, count;
} range;

static void join(tw_box *box, const tw_box *other) {
    for (int axis = 0; axis < 3; axis++) {
        if (other->least[axis] < box->least[axis])
            box->least[axis] = other->least[axis];
        if (other->most[axis] > box->most[axis])
            box->most[axis] = other->most[axis];
    }
}

void tw_widen_box(tw_box *box, tw_vec3 point) {
    join(box, &(tw_box){{point.x, point.y, point.z}, {point.x, point.y, point.z}});
}

static float area(const tw_box *box) {
    tw_vec3 size = tw_subtract(tw_vec3_at(box->most), tw_vec3_at(box->least));
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static tw_box bounds_of(const builder *build, range items) {
    tw_box bounds = TW_EMPTY_BOX;
    for (uint32_t i = items.first; i < items.first + items.count; i++)
        join(&bounds, &build->boxes[build->tree.order[i]]);
    return bounds;
}

static int bin_of(const tw_box *box, const tw_box *centers, int axis) {
    float offset = (box->least[axis] + box->most[axis]) / 2 - centers->least[axis];
    return (int)tw_clamp(BINS * offset / (centers->most[axis] - centers->least[axis]), 0, BINS - 1);
}

typedef struct cut {
    float cost;
    int axis, bin; // the first bin of the second part
} cut;

static void try_axis(const builder *build, range items, const tw_box *centers, int axis,
                     cut *best) {
    tw_box bins[BINS], side = TW_EMPTY_BOX;
    uint32_t counts[BINS] = {0}, count = 0;
    float costs_after[BINS];
    for (int bin = 0; bin < BINS; bin++)
        bins[bin] = TW_EMPTY_BOX;
    for (uint32_t i = items.first; i < items.first + items.count; i++) {
        const tw_box *box = &build->boxes[build->tree.order[i]];
        int bin = bin_of(box, centers, axis);
        join(&bins[bin], box);
        counts[bin]++;
    }
    for (int bin = BINS - 1; bin > 0; bin--) {
        join(&side, &bins[bin]);
        count += counts[bin];
        costs_after[bin] = count ? area(&side) * (float)count : INFINITY;
    }
    side = TW_EMPTY_BOX;
    count = 0;
    for (int bin = 1; bin < BINS; bin++) {
        join(&side, &bins[bin - 1]);
        count += counts[bin - 1];
        float cost = count ? area(&side) * (float)count + costs_after[bin] : INFINITY;
        if (cost < best->cost)
            *best = (cut){cost, axis, bin};
    }
}

// Reorders the items into two parts, and gives the size of the first.
static uint32_t split(builder *build, range items, uint32_t depth) {
    uint32_t *order = build->tree.order + items.first, kept = 0;
    tw_box centers = TW_EMPTY_BOX;
    for (uint32_t i = 0; i < items.count; i++) {
        const tw_box *box = &build->boxes[order[i]];
        tw_widen_box(&centers,
                     tw_times(tw_add(tw_vec3_at(box->least), tw_vec3_at(box->most)), 0.5f));
    }
    cut best = {INFINITY};
    for (int axis = 0; axis < 3 && depth < DEEPEST_CHOICE; axis++)
        if (centers.most[axis] > centers.least[axis])
            try_axis(build, items, &centers, axis, &best);
    if (!best.bin)
        return items.count / 2;
    for (uint32_t i = 0; i < items.count; i++) {
        uint32_t item = order[i];
        if (bin_of(&build->boxes[item], &centers, best.axis) < best.bin) {
            order[i] = order[kept];
            order[kept++] = item;
        }
    }
    return kept;
}

static uint32_t add_node(builder *build, range items, uint32_t depth) {
    range parts[4] = {items};
    for (int count = 1; count < 4; count++) {
        range *largest = parts;
        for (range *part = parts; part < parts + count; part++)
            largest = part->count > largest->count ? part : largest;
        if (largest->count <= build->leaf_size)
            break;
        uint32_t kept = split(build, *largest, depth);
        parts[count] = (range){largest->first + kept, largest->count - kept};
        largest->count = kept;
    }
    uint32_t index = build->tree.nodes.count;
    TW_PUSH(build->arena, &build->tree.nodes);
    tw_box_node node;
    for (int i = 0; i < 4; i++) {
        tw_box bounds = bounds_of(build, parts[i]);
        for (int axis = 0; axis < 3; axis++) {
            node.sides[0][axis][i] = bounds.least[axis];
            node.sides[1][axis][i] = bounds.most[axis];
        }
        bool leaf = parts[i].count <= build->leaf_size;
        node.children[i] = leaf ? parts[i].first : add_node(build, parts[i], depth + 1);
        node.counts[i] = leaf ? parts[i].count : 0;
    }
    build->tree.nodes.items[index] = node;
    return index;
}

tw_box_tree tw_build_box_tree(tw_arena *arena, const tw_box *boxes, uint32_t count,
                              uint32_t leaf_size) {
    builder build = {arena, boxes, leaf_size, {.order = TW_NEW(arena, uint32_t, count)}};
    for (uint32_t i = 0; i < count; i++)
        build.tree.order[i] = i;
    add_node(&build, (range){0, count}, 0);
    return build.tree;
}

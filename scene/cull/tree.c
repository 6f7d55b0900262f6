// Keeps objects in leaves, and bakes the hierarchy by splitting at the median of the longest axis.
#include "scene/cull/tree.h"

#include <float.h>

typedef struct entry {
    float center[3], radius;
    uint32_t group, object;
} entry;

void tw_tree_free(const tw_rt_host *host, tw_tree *tree) {
    tw_rt_free(host, tree->leaves.items);
    tw_rt_free(host, tree->nodes.items);
    tw_rt_free(host, tree->places.items);
}

static entry entry_at(const tw_tree *tree, uint32_t place) {
    const tw_tree_leaf *leaf = &tree->leaves.items[place / TW_LEAF_SIZE];
    uint32_t lane = place % TW_LEAF_SIZE;
    return (entry){{leaf->x[lane], leaf->y[lane], leaf->z[lane]},
                   leaf->radius[lane],
                   leaf->groups[lane],
                   leaf->objects[lane]};
}

static entry make_entry(uint32_t object, uint32_t group, tw_sphere bounds) {
    return (entry){
        {bounds.center.x, bounds.center.y, bounds.center.z}, bounds.radius, group, object};
}

static void put(tw_tree *tree, uint32_t place, entry item) {
    tw_tree_leaf *leaf = &tree->leaves.items[place / TW_LEAF_SIZE];
    uint32_t lane = place % TW_LEAF_SIZE;
    leaf->x[lane] = item.center[0];
    leaf->y[lane] = item.center[1];
    leaf->z[lane] = item.center[2];
    leaf->radius[lane] = item.radius;
    leaf->groups[lane] = item.group;
    leaf->objects[lane] = item.object;
    tree->places.items[item.object] = place;
}

// There must be room for another leaf.
static void append(tw_tree *tree, entry item) {
    if (tree->leaves.count == tree->baked_leaves ||
        tree->leaves.items[tree->leaves.count - 1].count == TW_LEAF_SIZE)
        tree->leaves.items[tree->leaves.count++].count = 0;
    uint32_t last = tree->leaves.count - 1;
    put(tree, last * TW_LEAF_SIZE + tree->leaves.items[last].count++, item);
    tree->object_count++;
}

tw_result tw_tree_insert(const tw_rt_host *host, tw_tree *tree, uint32_t object, uint32_t group,
                         tw_sphere bounds) {
    TW_RT_TRY(TW_RESERVE(host, &tree->places, object + 1));
    TW_RT_TRY(TW_RESERVE_MORE(host, &tree->leaves, 1));
    append(tree, make_entry(object, group, bounds));
    tree->added_since_baking++;
    return TW_RESULT_OK;
}

// A baked leaf closes its own gap. A loose one takes the last loose object, so all stay full.
void tw_tree_remove(tw_tree *tree, uint32_t object) {
    uint32_t place = tree->places.items[object];
    bool loose = place / TW_LEAF_SIZE >= tree->baked_leaves;
    uint32_t donor = loose ? tree->leaves.count - 1 : place / TW_LEAF_SIZE;
    uint32_t left = --tree->leaves.items[donor].count;
    put(tree, place, entry_at(tree, donor * TW_LEAF_SIZE + left));
    tree->leaves.count -= loose && !left;
    tree->object_count--;
}

tw_result tw_tree_move(const tw_rt_host *host, tw_tree *tree, uint32_t object, tw_sphere bounds) {
    uint32_t place = tree->places.items[object];
    entry item = make_entry(object, entry_at(tree, place).group, bounds);
    if (place / TW_LEAF_SIZE >= tree->baked_leaves) {
        put(tree, place, item);
        return TW_RESULT_OK;
    }
    TW_RT_TRY(TW_RESERVE_MORE(host, &tree->leaves, 1));
    tw_tree_remove(tree, object);
    append(tree, item);
    return TW_RESULT_OK;
}

// Hoare's selection: afterwards nothing before `middle` lies further along the axis than it.
static void partition(entry *entries, int64_t count, int64_t middle, int axis) {
    int64_t low = 0, high = count - 1;
    while (low < high) {
        float pivot = entries[middle].center[axis];
        int64_t left = low, right = high;
        while (left <= right) {
            while (entries[left].center[axis] < pivot)
                left++;
            while (entries[right].center[axis] > pivot)
                right--;
            if (left <= right) {
                entry swapped = entries[left];
                entries[left++] = entries[right];
                entries[right--] = swapped;
            }
        }
        low = right < middle ? left : low;
        high = left > middle ? right : high;
    }
}

// The box around the spheres if `reach` is 1, or around their centres if it is 0.
static tw_tree_node box_around(const entry *entries, uint32_t count, float reach) {
    float least[3] = {FLT_MAX, FLT_MAX, FLT_MAX}, most[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            float low = entries[i].center[axis] - entries[i].radius * reach;
            float high = entries[i].center[axis] + entries[i].radius * reach;
            least[axis] = low < least[axis] ? low : least[axis];
            most[axis] = high > most[axis] ? high : most[axis];
        }
    }
    return (tw_tree_node){tw_times(tw_add(tw_vec3_at(most), tw_vec3_at(least)), 0.5f),
                          tw_times(tw_subtract(tw_vec3_at(most), tw_vec3_at(least)), 0.5f)};
}

static uint32_t leaves_for(uint32_t objects) {
    return (objects + TW_LEAF_SIZE - 1) / TW_LEAF_SIZE;
}

static void build(tw_tree *tree, entry *entries, uint32_t count) {
    tree->nodes.items[tree->nodes.count++] = box_around(entries, count, 1);
    if (count <= TW_LEAF_SIZE) {
        for (uint32_t i = 0; i < count; i++)
            append(tree, entries[i]);
        return;
    }
    tw_vec3 spread = box_around(entries, count, 0).half_size;
    int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.y >= spread.z ? 1 : 2;
    uint32_t left = leaves_for(count) / 2 * TW_LEAF_SIZE;
    partition(entries, count, left, axis);
    build(tree, entries, left);
    build(tree, entries + left, count - left);
}

tw_result tw_tree_bake(const tw_rt_host *host, tw_tree *tree) {
    TW_RT_TRY(TW_RESERVE(host, &tree->nodes, 2 * leaves_for(tree->object_count)));
    entry *entries = tw_rt_allocate(host, tree->object_count + (size_t)1, sizeof *entries);
    if (!entries)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    uint32_t count = 0;
    for (uint32_t leaf = 0; leaf < tree->leaves.count; leaf++)
        for (uint32_t lane = 0; lane < tree->leaves.items[leaf].count; lane++)
            entries[count++] = entry_at(tree, leaf * TW_LEAF_SIZE + lane);

    tree->leaves.count = tree->nodes.count = 0;
    tree->baked_leaves = tree->object_count = tree->added_since_baking = 0;
    if (count)
        build(tree, entries, count);
    tree->baked_leaves = tree->leaves.count;
    tw_rt_free(host, entries);
    return TW_RESULT_OK;
}

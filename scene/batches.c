// Culls each camera once, and buckets what it sees by group and level of detail. Groups are kept
// in the order that binds least, so no frame has to sort them.
#include "scene/state.h"

#include <string.h>

#define BATCH_WORDS (sizeof(tw_batch_block) / sizeof(uint32_t))
#define COMMAND_WORDS (sizeof(VkDrawIndexedIndirectCommand) / sizeof(uint32_t))

static tw_result order_groups(tw_scene *scene) {
    uint32_t count = scene->groups.count, listed = 0;
    TW_TRY(TW_RESERVE(&scene->host, &scene->group_order, count));
    TW_TRY(TW_RESERVE(&scene->host, &scene->frame.sorted, 2 * count));
    tw_sort_item *items = scene->frame.sorted.items;
    for (uint32_t i = 0; i < scene->materials.count; i++) {
        const tw_scene_material *material = &scene->materials.items[i];
        for (uint32_t group = material->first_group; group != TW_SCENE_NONE;
             group = scene->groups.items[group].next)
            items[listed++] = (tw_sort_item){material->variant, group};
    }
    const tw_sort_item *sorted = tw_scene_sort(items, count);
    for (uint32_t i = 0; i < count; i++)
        scene->group_order.items[i] = sorted[i].value;
    scene->group_order.count = count;
    scene->ordered_revision = scene->revision;
    return TW_RESULT_OK;
}

// Empties the bins, which follow each other in the groups' order.
static void open_bins(tw_scene *scene, tw_cull_bins bins) {
    uint32_t start = 0;
    for (uint32_t i = 0, count = scene->group_order.count; i < count; i++) {
        size_t group = scene->group_order.items[i];
        uint32_t room = scene->groups.items[group].object_count;
        for (size_t level = 0; level < TW_SCENE_MAX_LEVELS; level++, start += room)
            bins.ends[group * TW_SCENE_MAX_LEVELS + level] = start;
    }
}

// Makes a batch of each bin that isn't empty.
static void close_bins(tw_scene *scene, tw_cull_bins bins) {
    tw_scene_frame *frame = &scene->frame;
    tw_batch *batch = frame->batches.items + frame->batches.count;
    uint32_t first = 0, word = frame->words.count, *words = frame->words.items;
    for (uint32_t i = 0, groups = scene->group_order.count; i < groups; i++) {
        size_t index = scene->group_order.items[i];
        const tw_scene_group group = scene->groups.items[index];
        const uint32_t *ends = bins.ends + index * TW_SCENE_MAX_LEVELS;
        for (size_t level = 0; level < TW_SCENE_MAX_LEVELS; level++, first += group.object_count) {
            uint32_t count = ends[level] - first;
            if (!count)
                continue;
            *batch++ = (tw_batch){group.layers,   scene->materials.items[group.material].variant,
                                  group.material, scene->meshes.items[group.mesh].levels[level],
                                  word,           count};
            if (count == 1) // too common to pay for a call
                words[word] = bins.objects[first];
            else
                memcpy(words + word, bins.objects + first, count * sizeof *words);
            word += count;
        }
    }
    frame->words.count = word;
    frame->batches.count = (uint32_t)(batch - frame->batches.items);
}

static tw_result batch_camera(tw_scene *scene, tw_camera *camera) {
    tw_scene_frame *frame = &scene->frame;
    tw_cull_query query = camera->query;
    query.limits = scene->group_limits.items;
    if (frame->flags & TW_SCENE_NO_CULLING)
        query.frustum = (tw_frustum){0};
    TW_TRY(TW_RESERVE_MORE(&scene->host, &frame->words, scene->tree.object_count));
    TW_TRY(TW_RESERVE_MORE(&scene->host, &frame->batches,
                           scene->groups.count * TW_SCENE_MAX_LEVELS + 1));
    camera->first_word = frame->words.count;
    camera->first_batch = frame->batches.count;
    tw_cull_bins bins = {frame->binned.items, frame->bin_ends.items};
    open_bins(scene, bins);
    tw_tree_cull(&scene->tree, &query, bins);
    close_bins(scene, bins);
    camera->batch_count = frame->batches.count - camera->first_batch;
    frame->statistics.culled_views++;
    return TW_RESULT_OK;
}

// The table that <tw/scene_cull.glsl> reads.
static tw_result describe_batches(tw_scene *scene, tw_camera *camera) {
    tw_scene_frame *frame = &scene->frame;
    uint32_t words_at = (uint32_t)(frame->words_at / sizeof(uint32_t));
    uint32_t lists_at = camera->batch_count * (uint32_t)COMMAND_WORDS;
    TW_TRY(TW_RESERVE_MORE(&scene->host, &frame->words, camera->batch_count * BATCH_WORDS));
    camera->block.first_batch = words_at + frame->words.count;
    for (uint32_t i = 0; i < camera->batch_count; i++) {
        const tw_batch *batch = &frame->batches.items[camera->first_batch + i];
        const tw_scene_mesh *mesh = &scene->meshes.items[batch->mesh];
        tw_batch_block block = {
            mesh->index_count,     mesh->first_index,
            mesh->first_vertex,    .source = words_at + batch->first_word,
            .count = batch->count, .target = lists_at + batch->first_word - camera->first_word,
            .bounds = mesh->bounds};
        memcpy(frame->words.items + frame->words.count, &block, sizeof block);
        frame->words.count += BATCH_WORDS;
    }
    return TW_RESULT_OK;
}

tw_result tw_scene_batch_cameras(tw_scene *scene) {
    tw_scene_frame *frame = &scene->frame;
    frame->batches.count = frame->words.count = 0;
    if (scene->ordered_revision != scene->revision)
        TW_TRY(order_groups(scene));
    uint64_t levels = TW_SCENE_MAX_LEVELS;
    TW_TRY(TW_RESERVE(&scene->host, &frame->binned, scene->tree.object_count * levels));
    TW_TRY(TW_RESERVE(&scene->host, &frame->bin_ends, scene->groups.count * levels));
    for (uint32_t i = 0; i < TW_CAMERA_COUNT; i++) {
        if (frame->uses[i].culled)
            TW_TRY(batch_camera(scene, &frame->cameras[i]));
        if (frame->uses[i].culled_on_gpu)
            TW_TRY(describe_batches(scene, &frame->cameras[i]));
    }
    return TW_RESULT_OK;
}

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

// Makes a batch of each tally that isn't 0, and turns the tally into the place of its first object.
static void open_batches(tw_scene *scene) {
    tw_scene_frame *frame = &scene->frame;
    for (uint32_t i = 0; i < scene->group_order.count; i++) {
        uint32_t group = scene->group_order.items[i];
        uint32_t *tallies = frame->tallies.items + (size_t)group * TW_SCENE_MAX_LEVELS;
        for (uint32_t level = 0; level < TW_SCENE_MAX_LEVELS; level++) {
            uint32_t count = tallies[level];
            if (!count)
                continue;
            const tw_scene_mesh *mesh = &scene->meshes.items[scene->groups.items[group].mesh];
            frame->batches.items[frame->batches.count++] =
                (tw_batch){group, mesh->levels[level], frame->words.count, count};
            tallies[level] = frame->words.count;
            frame->words.count += count;
        }
    }
}

static tw_result batch_camera(tw_scene *scene, tw_camera *camera) {
    tw_scene_frame *frame = &scene->frame;
    tw_cull_query query = camera->query;
    query.limits = scene->group_limits.items;
    if (frame->flags & TW_SCENE_NO_CULLING)
        query.frustum = (tw_frustum){0};
    const tw_visible *visible = frame->visible.items;
    uint32_t count = tw_tree_cull(&scene->tree, &query, frame->visible.items);
    uint32_t keys = scene->groups.count * TW_SCENE_MAX_LEVELS;
    TW_TRY(TW_RESERVE_MORE(&scene->host, &frame->words, count));
    TW_TRY(TW_RESERVE_MORE(&scene->host, &frame->batches, count < keys ? count : keys));

    uint32_t *tallies = frame->tallies.items, *words = frame->words.items;
    memset(tallies, 0, keys * sizeof *tallies);
    for (uint32_t i = 0; i < count; i++)
        tallies[visible[i].key]++;
    camera->first_word = frame->words.count;
    camera->first_batch = frame->batches.count;
    open_batches(scene);
    camera->batch_count = frame->batches.count - camera->first_batch;
    for (uint32_t i = 0; i < count; i++)
        words[tallies[visible[i].key]++] = visible[i].object;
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
    TW_TRY(TW_RESERVE(&scene->host, &frame->visible, scene->tree.object_count + 1));
    TW_TRY(
        TW_RESERVE(&scene->host, &frame->tallies, scene->groups.count * TW_SCENE_MAX_LEVELS + 1));
    for (uint32_t i = 0; i < TW_CAMERA_COUNT; i++) {
        if (frame->uses[i].culled)
            TW_TRY(batch_camera(scene, &frame->cameras[i]));
        if (frame->uses[i].culled_on_gpu)
            TW_TRY(describe_batches(scene, &frame->cameras[i]));
    }
    return TW_RESULT_OK;
}

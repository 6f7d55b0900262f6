// Culls each camera once, and buckets what it sees by group and level of detail. Groups are kept
// in the order that binds least, so no frame has to sort them.
#include "scene/draw/batches.h"

#include "scene/content/hlods.h"
#include "scene/draw/occlusion.h"
#include "scene/state/scene.h"

#include <string.h>

#define BATCH_WORDS (sizeof(tw_batch_block) / sizeof(uint32_t))
#define COMMAND_WORDS (sizeof(VkDrawIndexedIndirectCommand) / sizeof(uint32_t))

static tw_result order_groups(tw_scene *scene) {
    uint32_t count = scene->group_gaps.taken, listed = 0;
    TW_RT_TRY(TW_RESERVE(&scene->host, &scene->group_order, count));
    TW_RT_TRY(TW_RESERVE(&scene->host, &scene->frame.sorted, 2 * count));
    tw_sort_item *items = scene->frame.sorted.items;
    for (uint32_t i = 0; i < scene->materials.count; i++) {
        const tw_scene_material *material = &scene->materials.items[i];
        for (uint32_t group = material->first_group; group != TW_SCENE_NONE;
             group = scene->groups.items[group].next)
            items[listed++] =
                (tw_sort_item){material->variant + scene->groups.items[group].mirrored, group};
    }
    const tw_sort_item *sorted = tw_scene_sort(items, count);
    for (uint32_t i = 0; i < count; i++) {
        const tw_scene_group *group = &scene->groups.items[sorted[i].value];
        const tw_scene_mesh *mesh = &scene->meshes.items[group->mesh];
        tw_ordered_group *ordered = &scene->group_order.items[i];
        *ordered = (tw_ordered_group){group->layers, sorted[i].key, group->material,
                                      sorted[i].value * TW_SCENE_MAX_LEVELS, mesh->level_count};
        memcpy(ordered->meshes, mesh->levels, sizeof ordered->meshes);
    }
    scene->group_order.count = count;
    scene->ordered_revision = scene->revision;
    return TW_RESULT_OK;
}

// Each bin has room for its whole group.
static tw_result lay_out_bins(tw_scene *scene) {
    uint64_t bin_count = (uint64_t)scene->groups.count * TW_SCENE_MAX_LEVELS;
    TW_RT_TRY(TW_RESERVE(&scene->host, &scene->frame.binned,
                         (uint64_t)scene->tree.object_count * TW_SCENE_MAX_LEVELS));
    TW_RT_TRY(TW_RESERVE(&scene->host, &scene->frame.bin_ends, bin_count + 1));
    TW_RT_TRY(TW_RESERVE(&scene->host, &scene->bin_starts, bin_count + 1));
    for (uint32_t bin = 0, start = 0; bin < bin_count; bin++) {
        scene->bin_starts.items[bin] = start;
        start += scene->groups.items[bin / TW_SCENE_MAX_LEVELS].object_count;
    }
    scene->bin_starts.count = (uint32_t)bin_count;
    scene->bins_fit = true;
    return TW_RESULT_OK;
}

// Makes a batch of each bin that isn't empty.
static void close_bins(tw_scene *scene, tw_cull_bins bins) {
    tw_scene_frame *frame = &scene->frame;
    tw_batch *batch = frame->batches.items + frame->batches.count;
    uint32_t word = frame->words.count, *words = frame->words.items;
    const uint32_t *starts = scene->bin_starts.items;
    const tw_ordered_group *groups = scene->group_order.items;
    for (size_t i = 0, group_count = scene->group_order.count; i < group_count; i++) {
        const tw_ordered_group *group = &groups[i];
        size_t bin = group->first_bin;
        for (size_t level = 0, levels = group->level_count; level < levels; level++, bin++) {
            uint32_t first = starts[bin], count = bins.ends[bin] - first;
            if (!count)
                continue;
            *batch++ = (tw_batch){group->layers,        group->variant, group->material,
                                  group->meshes[level], word,           count};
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

static tw_result batch_camera(tw_scene *scene, tw_camera *camera, bool clamps_depth) {
    tw_scene_frame *frame = &scene->frame;
    tw_cull_query query = camera->query;
    query.limits = scene->group_limits.items;
    if (clamps_depth) // the near and far planes clip nothing
        memset(&query.frustum.planes[4], 0, 2 * sizeof *query.frustum.planes);
    if (frame->flags & TW_SCENE_NO_CULLING)
        query.frustum = (tw_frustum){0};
    tw_scene_choose_hlods(scene, &query);
    TW_RT_TRY(tw_scene_draw_occluders(scene, (uint32_t)(camera - frame->cameras), &query));
    TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &frame->words, scene->tree.object_count));
    TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &frame->batches,
                              scene->groups.count * TW_SCENE_MAX_LEVELS + 1));
    camera->first_word = frame->words.count;
    camera->first_batch = frame->batches.count;
    tw_cull_bins bins = {frame->binned.items, frame->bin_ends.items};
    memcpy(bins.ends, scene->bin_starts.items, scene->bin_starts.count * sizeof *bins.ends);
    tw_tree_cull(&scene->tree, &query, bins);
    tw_scene_drop_occluded(scene, &query, bins);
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
    TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &frame->words, camera->batch_count * BATCH_WORDS));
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
        TW_RT_TRY(order_groups(scene));
    if (!scene->bins_fit || scene->bin_starts.count != scene->groups.count * TW_SCENE_MAX_LEVELS)
        TW_RT_TRY(lay_out_bins(scene));
    for (uint32_t i = 0; i < TW_CAMERA_COUNT; i++) {
        if (frame->uses[i].culled)
            TW_RT_TRY(batch_camera(scene, &frame->cameras[i], frame->uses[i].clamps_depth));
        if (frame->uses[i].culled_on_gpu)
            TW_RT_TRY(describe_batches(scene, &frame->cameras[i]));
    }
    return TW_RESULT_OK;
}

// Turns a camera's batches into a pass's draws, in the order that the pass asks for.
#include "scene/draw/draws.h"

#include "scene/draw/draw_lights.h"
#include "scene/draw/pipelines.h"
#include "scene/state/scene.h"

#include <float.h>

typedef struct listing {
    tw_scene *scene;
    tw_scene_pass *pass;
    const tw_camera *camera;
    const tw_batch *batches; // the camera's
    bool may_split, singly;
    uint64_t objects, indices; // drawn so far, in one sweep
    tw_light_ranking lights;
} listing;

static bool is_wanted(const listing *list, const tw_batch *batch) {
    return batch->layers & list->pass->layers;
}

// Draws a run of one batch's objects, in as many draws as its lights take, or in one for each
// object. `index` is the batch's if the run is all of it.
static tw_result add_draws(listing *list, const tw_batch *run, uint32_t index) {
    tw_scene *scene = list->scene;
    tw_scene_frame *frame = &scene->frame;
    list->objects += run->count;
    list->indices += (uint64_t)run->count * scene->meshes.items[run->mesh].index_count;
    for (uint32_t done = 0; done < run->count;) {
        TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &frame->draws, 1));
        tw_scene_draw *draw = &frame->draws.items[frame->draws.count++];
        *draw = (tw_scene_draw){run->variant, run->material, run->mesh, run->first_word + done,
                                list->singly ? 1 : run->count - done};
        if (list->lights.count)
            tw_scene_light_draw(scene, &list->lights, list->may_split, draw);
        draw->batch = draw->count == run->count && !list->singly ? index : TW_SCENE_NONE;
        done += draw->count;
    }
    return TW_RESULT_OK;
}

static uint32_t pipeline_rank(const listing *list, const tw_batch *batch) {
    return list->pass->pipelines.items[(size_t)batch->variant * list->pass->info->sweep_count].rank;
}

static float depth_of(const listing *list, uint32_t word) {
    const tw_view_block *view = &list->camera->block;
    tw_sphere bounds = tw_tree_bounds(&list->scene->tree, list->scene->frame.words.items[word]);
    return tw_dot(tw_subtract(view->position, bounds.center),
                  tw_vec3_at(view->inverse_view.columns[2]));
}

static uint32_t nearest_depth(const listing *list, const tw_batch *batch) {
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < batch->count; i++) {
        float depth = depth_of(list, batch->first_word + i);
        nearest = depth < nearest ? depth : nearest;
    }
    return tw_scene_sort_key(nearest);
}

// By state, batches are in order already unless this pass draws several variants alike.
static bool is_in_order(const listing *list) {
    const tw_scene_pass *pass = list->pass;
    uint32_t last = 0;
    for (size_t i = 0; i < pass->pipelines.count; i += pass->info->sweep_count) {
        const tw_scene_pipeline *pipeline = &pass->pipelines.items[i];
        if (pipeline->id && pipeline->rank < last)
            return false;
        last = pipeline->id ? pipeline->rank : last;
    }
    return pass->info->order == TW_ORDER_STATE;
}

static uint32_t count_batches(listing *list) {
    const tw_scene_mesh *meshes = list->scene->meshes.items;
    uint32_t count = 0;
    for (const tw_batch *batch = list->batches, *end = batch + list->camera->batch_count;
         batch < end; batch++) {
        if (!is_wanted(list, batch))
            continue;
        count++;
        list->objects += batch->count;
        list->indices += (uint64_t)batch->count * meshes[batch->mesh].index_count;
    }
    return count;
}

// Front to back only saves shading, so batches stay whole and go by their nearest object.
static tw_result list_whole_batches(listing *list) {
    tw_scene_frame *frame = &list->scene->frame;
    TW_RT_TRY(TW_RESERVE(&list->scene->host, &frame->sorted, 2 * list->camera->batch_count));
    bool by_depth = list->pass->info->order == TW_ORDER_FRONT_TO_BACK, ordered = true;
    tw_sort_item *items = frame->sorted.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->camera->batch_count; i++) {
        const tw_batch *batch = &list->batches[i];
        if (!is_wanted(list, batch))
            continue;
        uint32_t key = by_depth ? nearest_depth(list, batch) : pipeline_rank(list, batch);
        ordered &= !count || items[count - 1].key <= key;
        items[count++] = (tw_sort_item){key, i};
    }
    const tw_sort_item *sorted = ordered ? items : tw_scene_sort(items, count);
    for (uint32_t i = 0; i < count; i++)
        TW_RT_TRY(add_draws(list, &list->batches[sorted[i].value], sorted[i].value));
    return TW_RESULT_OK;
}

static const tw_batch *batch_holding(const listing *list, uint32_t word) {
    uint32_t low = 0, high = list->camera->batch_count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(list->batches[middle].first_word <= word ? &low : &high) = middle;
    }
    return &list->batches[low];
}

// Blending needs every object in order. Neighbours from one batch still share a draw.
static tw_result list_back_to_front(listing *list) {
    tw_scene_frame *frame = &list->scene->frame;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->camera->batch_count; i++) {
        const tw_batch *batch = &list->batches[i];
        if (!is_wanted(list, batch))
            continue;
        TW_RT_TRY(TW_RESERVE(&list->scene->host, &frame->sorted, 2 * (count + batch->count)));
        for (uint32_t word = batch->first_word; word < batch->first_word + batch->count; word++)
            frame->sorted.items[count++] =
                (tw_sort_item){tw_scene_sort_key(-depth_of(list, word)), word};
    }
    TW_RT_TRY(TW_RESERVE_MORE(&list->scene->host, &frame->words, count));
    const tw_sort_item *sorted = tw_scene_sort(frame->sorted.items, count);
    for (uint32_t i = 0; i < count;) {
        const tw_batch *batch = batch_holding(list, sorted[i].value);
        tw_batch run = {batch->layers, batch->variant, batch->material, batch->mesh,
                        frame->words.count};
        for (; i < count && sorted[i].value - batch->first_word < batch->count; i++, run.count++)
            frame->words.items[frame->words.count++] = frame->words.items[sorted[i].value];
        TW_RT_TRY(add_draws(list, &run, TW_SCENE_NONE));
    }
    return TW_RESULT_OK;
}

static tw_result list_viewport(tw_scene *scene, tw_scene_pass *pass, tw_viewport *viewport) {
    tw_scene_frame *frame = &scene->frame;
    const tw_camera *camera = &frame->cameras[viewport->camera];
    TW_RT_TRY(tw_scene_prepare_pipelines(scene, pass));
    if (!camera->batch_count)
        return TW_RESULT_OK;
    listing list = {scene,
                    pass,
                    camera,
                    frame->batches.items + camera->first_batch,
                    .may_split =
                        !scene->lighting.clustered && !frame->uses[viewport->camera].culled_on_gpu,
                    .singly = frame->flags & TW_SCENE_NO_BATCHING};
    if (pass->takes_lights)
        tw_scene_rank_lights(scene, camera, &list.lights);
    viewport->as_batched = !list.singly && !list.lights.count &&
                           !frame->uses[viewport->camera].culled_on_gpu && is_in_order(&list);
    viewport->first_draw = frame->draws.count;
    if (!viewport->as_batched)
        TW_RT_TRY(pass->info->order == TW_ORDER_BACK_TO_FRONT ? list_back_to_front(&list)
                                                              : list_whole_batches(&list));
    viewport->draw_count =
        viewport->as_batched ? count_batches(&list) : frame->draws.count - viewport->first_draw;
    uint32_t sweeps = pass->info->sweep_count;
    frame->statistics.draws += viewport->draw_count * sweeps;
    frame->statistics.drawn_objects += list.objects * sweeps;
    frame->statistics.triangles += list.indices / 3 * sweeps;
    return TW_RESULT_OK;
}

tw_result tw_scene_list_draws(tw_scene *scene) {
    scene->frame.draws.count = 0;
    for (uint32_t i = 0; i < scene->passes.count; i++) {
        tw_scene_pass *pass = &scene->passes.items[i];
        for (uint32_t j = 0; pass->info->action == TW_PASS_ACTION_DRAW && j < pass->viewport_count;
             j++)
            TW_RT_TRY(list_viewport(scene, pass,
                                    &scene->frame.viewports.items[pass->first_viewport + j]));
    }
    return TW_RESULT_OK;
}

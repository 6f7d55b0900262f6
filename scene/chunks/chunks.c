// A loading thread holds the lock only to take a chunk and to hand it back. A frame that finds the
// lock held leaves the chunks to the next frame.
#include "scene/chunks/chunks.h"

#include "scene/chunks/content.h"
#include "scene/state/scene.h"

#define DEFAULT_BUDGET (512u << 10) // which with one more texture still fits the staging buffers
#define DEFAULT_UNLOAD_FACTOR 1.25f

void tw_scene_open_chunks(tw_scene *scene) {
    tw_rt_lock_create(&scene->world.lock);
    scene->world.chunk_budget = DEFAULT_BUDGET;
}

void tw_scene_close_chunks(tw_scene *scene) {
    for (uint32_t i = 0; i < scene->world.chunks.count; i++)
        tw_chunk_free(scene->world.chunks.items[i].content);
    tw_rt_lock_destroy(&scene->world.lock);
}

static tw_result insert(tw_scene *scene, const tw_chunk_desc *desc, tw_chunk_id *id) {
    tw_scene_world *world = &scene->world;
    TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &world->chunks, 1));
    TW_RT_TRY(tw_gaps_reserve(&scene->host, &world->chunk_gaps));
    uint32_t index = tw_gaps_take(&world->chunk_gaps, &world->chunks.count, 1);
    world->chunks.items[index] = (tw_scene_chunk){*desc, TW_CHUNK_AWAY};
    if (id)
        *id = index + 1;
    return TW_RESULT_OK;
}

tw_result tw_scene_add_chunk(tw_scene *scene, const tw_chunk_desc *desc, tw_chunk_id *id) {
    TW_RT_NEED(scene);
    tw_chunk_desc ours;
    TW_RT_TRY(TW_READ_STRUCT(&scene->host, &ours, desc));
    ours.unload_distance = tw_or(ours.unload_distance, ours.load_distance * DEFAULT_UNLOAD_FACTOR);
    const char *need = NULL;
    if (!ours.load)
        need = "a callback that loads it";
    else if (!isfinite(tw_length(tw_vec3_at(ours.center)) + tw_length(tw_vec3_at(ours.half_size))))
        need = "a finite box";
    else if (!(ours.load_distance > 0 && ours.unload_distance >= ours.load_distance))
        need = "a distance above 0 to load at, and no smaller one to unload at";
    if (need)
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT, "a chunk needs %s", need);
    tw_rt_acquire(&scene->world.lock);
    tw_result result = insert(scene, &ours, id);
    tw_rt_release(&scene->world.lock);
    return result;
}

static void unload(tw_scene *scene, tw_scene_chunk *chunk, tw_chunk_stage stage, int64_t *budget) {
    tw_chunk_depart(scene, chunk->content, budget);
    chunk->content = NULL;
    chunk->stage = stage;
}

// With the lock held. NULL if there is none.
static tw_scene_chunk *find(tw_scene_world *world, tw_chunk_id id) {
    tw_scene_chunk *chunk = id - 1 < world->chunks.count ? &world->chunks.items[id - 1] : NULL;
    return chunk && chunk->stage != TW_CHUNK_REMOVED && !chunk->is_doomed ? chunk : NULL;
}

static tw_result refuse_unknown(const tw_scene *scene, tw_chunk_id id) {
    return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT, "there is no chunk %u", id);
}

tw_result tw_scene_remove_chunk(tw_scene *scene, tw_chunk_id id) {
    TW_RT_NEED(scene);
    tw_rt_acquire(&scene->world.lock);
    tw_scene_chunk *chunk = find(&scene->world, id);
    if (chunk && chunk->stage == TW_CHUNK_LOADING) {
        chunk->is_doomed = true;
    } else if (chunk) {
        unload(scene, chunk, TW_CHUNK_REMOVED, &(int64_t){0});
        tw_gaps_give_back(&scene->world.chunk_gaps, id - 1, 1);
    }
    tw_rt_release(&scene->world.lock);
    return chunk ? TW_RESULT_OK : refuse_unknown(scene, id);
}

static tw_scene_chunk *nearest_at(tw_scene_world *world, tw_chunk_stage stage) {
    tw_scene_chunk *nearest = NULL;
    for (uint32_t i = 0; i < world->chunks.count; i++) {
        tw_scene_chunk *chunk = &world->chunks.items[i];
        if (chunk->stage == stage && (!nearest || chunk->distance < nearest->distance))
            nearest = chunk;
    }
    return nearest;
}

// `failure` is left alone unless there is one.
static bool load_nearest(tw_scene *scene, tw_result *failure) {
    tw_scene_world *world = &scene->world;
    tw_rt_acquire(&world->lock);
    tw_scene_chunk *chunk = nearest_at(world, TW_CHUNK_WANTED);
    if (!chunk) {
        tw_rt_release(&world->lock);
        return false;
    }
    uint32_t index = (uint32_t)(chunk - world->chunks.items);
    tw_chunk_desc desc = chunk->desc;
    chunk->stage = TW_CHUNK_LOADING;
    tw_rt_release(&world->lock);

    tw_chunk_content *content;
    tw_result result = tw_chunk_record(scene, &desc, &content);
    *failure = result == TW_RESULT_OK ? *failure : result;

    tw_rt_acquire(&world->lock);
    chunk = &world->chunks.items[index]; // the array may have grown
    bool dropped = chunk->is_doomed;
    chunk->stage = dropped ? TW_CHUNK_REMOVED : content ? TW_CHUNK_ARRIVING : TW_CHUNK_FAILED;
    chunk->content = dropped ? NULL : content;
    if (dropped)
        tw_gaps_give_back(&world->chunk_gaps, index, 1);
    tw_rt_release(&world->lock);
    if (dropped)
        tw_chunk_free(content);
    return true;
}

bool tw_scene_load_chunk(tw_scene *scene) {
    return scene && load_nearest(scene, &(tw_result){TW_RESULT_OK});
}

// Gives whether a chunk is ready to be added.
static bool follow_view(tw_scene *scene, int64_t *budget) {
    tw_vec3 eye = tw_vec3_at(scene->views[TW_CAMERA_MAIN].desc.position);
    bool arriving = false;
    for (uint32_t i = 0; i < scene->world.chunks.count; i++) {
        tw_scene_chunk *chunk = &scene->world.chunks.items[i];
        if (chunk->stage == TW_CHUNK_REMOVED || chunk->stage == TW_CHUNK_LOADING)
            continue;
        tw_vec3 outside = tw_subtract(tw_absolute(tw_subtract(eye, tw_vec3_at(chunk->desc.center))),
                                      tw_absolute(tw_vec3_at(chunk->desc.half_size)));
        chunk->distance = tw_length(tw_most(outside, (tw_vec3){0}));
        if (chunk->stage == TW_CHUNK_AWAY && chunk->distance <= chunk->desc.load_distance)
            chunk->stage = TW_CHUNK_WANTED;
        else if (chunk->stage != TW_CHUNK_AWAY && chunk->distance > chunk->desc.unload_distance &&
                 (*budget > 0 || !chunk->content))
            unload(scene, chunk, TW_CHUNK_AWAY, budget);
        arriving |= chunk->stage == TW_CHUNK_ARRIVING;
    }
    return arriving;
}

static void count_stages(tw_scene_world *world) {
    uint32_t counts[TW_CHUNK_FAILED + 1] = {0};
    for (uint32_t i = 0; i < world->chunks.count; i++)
        counts[world->chunks.items[i].stage]++;
    world->chunk_statistics =
        (tw_chunk_statistics){.wanted = counts[TW_CHUNK_WANTED],
                              .coming = counts[TW_CHUNK_LOADING] + counts[TW_CHUNK_ARRIVING],
                              .present = counts[TW_CHUNK_PRESENT],
                              .failed = counts[TW_CHUNK_FAILED]};
}

// With the lock held, which it releases. Chunks leave first, so that those that come take their
// memory.
static void update(tw_scene *scene, int64_t budget, tw_result *failure) {
    tw_scene_world *world = &scene->world;
    bool arriving = follow_view(scene, &budget);
    for (tw_scene_chunk *chunk;
         arriving && budget > 0 && (chunk = nearest_at(world, TW_CHUNK_ARRIVING)) != NULL;) {
        bool whole = false;
        tw_result result = tw_chunk_arrive(scene, chunk->content, &budget, &whole);
        if (result != TW_RESULT_OK) {
            unload(scene, chunk, TW_CHUNK_FAILED, &budget);
            *failure = result;
        } else if (whole) {
            chunk->stage = TW_CHUNK_PRESENT;
        }
    }
    count_stages(world);
    tw_rt_release(&world->lock);
}

void tw_scene_update_chunks(tw_scene *scene) {
    if (tw_rt_try_acquire(&scene->world.lock))
        update(scene, scene->world.chunk_budget, &(tw_result){TW_RESULT_OK});
}

tw_result tw_scene_finish_chunks(tw_scene *scene) {
    TW_RT_NEED(scene);
    tw_result failure = TW_RESULT_OK;
    do {
        tw_rt_acquire(&scene->world.lock);
        update(scene, INT64_MAX, &failure);
    } while (load_nearest(scene, &failure));
    return failure;
}

tw_result tw_scene_rehearse_chunk(tw_scene *scene, tw_chunk_id id) {
    TW_RT_NEED(scene);
    tw_rt_acquire(&scene->world.lock);
    const tw_scene_chunk *chunk = find(&scene->world, id);
    tw_chunk_desc desc = chunk ? chunk->desc : (tw_chunk_desc){0};
    tw_rt_release(&scene->world.lock);
    if (!desc.load)
        return refuse_unknown(scene, id);
    tw_chunk_content *content;
    TW_RT_TRY(tw_chunk_record(scene, &desc, &content));
    int64_t budget = INT64_MAX;
    tw_result result = tw_chunk_arrive(scene, content, &budget, &(bool){false});
    if (result == TW_RESULT_OK)
        tw_chunk_await_variants(scene, content);
    tw_chunk_depart(scene, content, &budget);
    return result;
}

tw_result tw_scene_set_chunk_budget(tw_scene *scene, uint32_t bytes) {
    TW_RT_NEED(scene);
    scene->world.chunk_budget = bytes ? bytes : DEFAULT_BUDGET;
    return TW_RESULT_OK;
}

tw_result tw_scene_reserve(tw_scene *scene, float factor) {
    TW_RT_NEED(scene);
    for (uint32_t kind = 0; kind < TW_GPU_ARRAY_COUNT; kind++) {
        tw_gpu_array *array = &scene->arrays[kind];
        if (!array->gaps.taken && kind != TW_GPU_ARRAY_OBJECTS) // chunks add nothing to it
            continue;
        float wanted = tw_clamp((float)array->count * factor, 0, (float)array->limit);
        uint32_t room = tw_rt_min(tw_rt_max((uint32_t)wanted, array->count), array->limit);
        TW_RT_TRY(tw_gpu_array_reserve(&scene->host, array, room - array->count));
        array->least_capacity = room;
    }
    return TW_RESULT_OK;
}

tw_result tw_scene_get_chunk_statistics(const tw_scene *scene, tw_chunk_statistics *statistics) {
    TW_RT_NEED(scene);
    return tw_rt_write_struct(&scene->host, statistics, &scene->world.chunk_statistics,
                              sizeof scene->world.chunk_statistics, "tw_chunk_statistics");
}

// A chunk is read anew each time that it loads, as a small scene file that starts out knowing the
// outer file's names. The outer file doesn't change once it is open, so any thread may do that.
#include "tools/scene_file/chunks.h"

#include "tools/scene_file/content.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/placement.h"
#include "tools/scene_file/values.h"

#define ROOM 2.5f // times the first frame's content, since a drive may start at the world's edge
#define SEED_STRIDE 0x9E3779B1u // so that no two chunks count through the same seeds

typedef struct tw_chunk_loader {
    uint32_t chunk_count;
    tw_chunk_reader *read;
    bool has_thread;
    tw_thread thread;

    tw_lock lock; // of the rest
    tw_wakeup changed;
    bool has_work, stops;
    tw_diagnostics reports; // that the frames' thread has not yet taken
} loader;

typedef struct chunk {
    tw_scene_file *outer;
    const tw_node *node;
    tw_mat4 matrix;
    uint32_t number;
} chunk;

static TW_THREAD_LOCAL tw_scene_file *being_read;

tw_scene_file *tw_being_read(tw_scene_file *scene_file) {
    return being_read ? being_read : scene_file;
}

static void inherit_name(tw_arena *arena, tw_names *names, const tw_names *outer,
                         const char *name) {
    uint32_t index = tw_names_find(outer, name);
    if (index != TW_NONE)
        tw_names_set(arena, names, name, index);
}

static void inherit(tw_scene_file *inner) {
    const tw_scene_file *outer = inner->outer;
    tw_arena *arena = &inner->arena;
    for (uint32_t i = 0; i < outer->declared.count; i++) {
        const char *name = *TW_PUSH(arena, &inner->declared) = outer->declared.items[i];
        inherit_name(arena, &inner->textures, &outer->textures, name);
        inherit_name(arena, &inner->material_names, &outer->material_names, name);
        inherit_name(arena, &inner->mesh_names, &outer->mesh_names, name);
    }
    for (uint32_t i = 0; i < outer->materials.count; i++)
        *TW_PUSH(arena, &inner->materials) = outer->materials.items[i];
    for (uint32_t i = 0; i < outer->meshes.count; i++)
        *TW_PUSH(arena, &inner->meshes) = outer->meshes.items[i];
}

static tw_result load(void *user, tw_chunk_content *content) {
    const chunk *wanted = user;
    tw_diagnostics reports = TW_DIAGNOSTICS_INIT;
    tw_scene_file inner = {.reader = {&inner.arena, &reports},
                           .at = wanted->node->at,
                           .desc = wanted->outer->desc,
                           .serial = wanted->number * SEED_STRIDE,
                           .layouts = wanted->number * SEED_STRIDE,
                           .chunk = content,
                           .outer = wanted->outer};
    being_read = &inner;
    inherit(&inner);
    wanted->outer->loader->read(&inner, wanted->node, wanted->matrix);
    if (inner.anchors.count || inner.lights.count)
        tw_report(&reports, wanted->node->at, TW_MESSAGE_SCENE_NEEDS, "a chunk",
                  "objects that have no `motion` and no `lights`");
    being_read = NULL;

    loader *state = wanted->outer->loader;
    tw_acquire(&state->lock);
    tw_diagnostics_take(&state->reports, &reports);
    tw_release(&state->lock);
    bool failed = tw_has_errors(&inner);
    tw_diagnostics_free(&reports);
    tw_arena_free(&inner.arena);
    return failed ? TW_RESULT_INVALID_ARGUMENT : TW_RESULT_OK;
}

// With the lock held.
static void take_reports(tw_scene_file *scene_file) {
    loader *state = scene_file->loader;
    if (!state->reports.list.count)
        return;
    tw_diagnostics_take(scene_file->reader.diagnostics, &state->reports);
    tw_diagnostics_free(&state->reports);
}

static void read_chunk(tw_scene_file *scene_file, const tw_node *node) {
    const tw_node *distance = tw_node_get(node, "distance");
    float distances[2] = {0};
    tw_read_floats(scene_file, distance, 1, 2, distances);
    if (!distance)
        tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_NEEDS, "a chunk",
                  "a `distance`");
    tw_vec3 size = tw_get_vector(scene_file, node, "size", (tw_vec3){0});
    tw_placements copies = tw_read_placements(scene_file, node);
    scene_file->at = node->at;
    for (uint32_t i = 0; i < copies.count && !tw_has_errors(scene_file); i++) {
        tw_mat4 matrix = copies.items[i];
        chunk copy = {scene_file, node, matrix, ++scene_file->loader->chunk_count};
        tw_chunk_desc desc = {sizeof desc, .load_distance = distances[0],
                              .unload_distance = tw_node_count(distance) == 2 ? distances[1] : 0,
                              .load = load,
                              .user = tw_copy(&scene_file->arena, &copy, sizeof copy)};
        for (int axis = 0; axis < 3; axis++) {
            tw_vec3 row = {matrix.columns[0][axis], matrix.columns[1][axis],
                           matrix.columns[2][axis]};
            desc.center[axis] = matrix.columns[3][axis];
            desc.half_size[axis] = tw_dot(tw_absolute(row), tw_absolute(size)) / 2;
        }
        tw_chunk_id id = 0;
        // Faults then show when the file is opened, and no later frame compiles a pipeline.
        if (tw_scene_add_chunk(scene_file->scene, &desc, &id) == TW_RESULT_OK && i == 0)
            tw_scene_rehearse_chunk(scene_file->scene, id);
        take_reports(scene_file);
    }
}

void tw_read_chunks(tw_scene_file *scene_file, const tw_node *list, tw_chunk_reader *read) {
    static const char *const keys[] = {
        TW_PLACEMENT_KEYS, TW_CHUNK_CONTENT_KEYS, "file", "size", "distance", NULL};
    if (!tw_node_count(list))
        return;
    scene_file->loader = TW_NEW(&scene_file->arena, loader, 1);
    *scene_file->loader = (loader){.read = read,
                                   .lock = TW_LOCK_INIT,
                                   .changed = TW_WAKEUP_INIT,
                                   .reports = TW_DIAGNOSTICS_INIT};
    for (uint32_t i = 0; i < tw_node_count(list); i++)
        if (tw_check_keys(&scene_file->reader, tw_node_item(list, i), keys, "a chunk"))
            read_chunk(scene_file, tw_node_item(list, i));
}

static void keep_loading(void *user) {
    tw_scene_file *scene_file = user;
    loader *state = scene_file->loader;
    tw_acquire(&state->lock);
    while (!state->stops) {
        if (!state->has_work) {
            tw_await(&state->changed, &state->lock);
            continue;
        }
        state->has_work = false;
        tw_release(&state->lock);
        bool loaded = tw_scene_load_chunk(scene_file->scene);
        tw_acquire(&state->lock);
        state->has_work |= loaded;
    }
    tw_release(&state->lock);
}

bool tw_supply_chunks(tw_scene_file *scene_file) {
    loader *state = scene_file->loader;
    if (!state)
        return true;
    if (!state->has_thread) { // as in the first frame, which should be whole
        tw_scene_finish_chunks(scene_file->scene);
        take_reports(scene_file);
        state->has_thread = scene_file->loads_in_background &&
                            tw_scene_reserve(scene_file->scene, ROOM) == TW_RESULT_OK &&
                            tw_start_thread(&state->thread, keep_loading, scene_file);
    }
    tw_chunk_statistics chunks = {sizeof chunks};
    tw_scene_get_chunk_statistics(scene_file->scene, &chunks);
    // Only a frame that is about to fail may wait.
    if (chunks.failed)
        tw_acquire(&state->lock);
    if (chunks.failed || tw_try_acquire(&state->lock)) {
        take_reports(scene_file);
        state->has_work |= chunks.wanted != 0;
        if (state->has_work)
            tw_wake(&state->changed);
        tw_release(&state->lock);
    }
    return !chunks.failed;
}

void tw_stop_loading_chunks(tw_scene_file *scene_file) {
    loader *state = scene_file->loader;
    if (!state)
        return;
    tw_acquire(&state->lock);
    state->stops = true;
    tw_wake(&state->changed);
    tw_release(&state->lock);
    if (state->has_thread)
        tw_join_thread(&state->thread);
    tw_diagnostics_free(&state->reports);
}

// The parts of the scene library for large worlds: stand-ins for far groups of objects (HLOD),
// occlusion culling on the CPU, and chunks that load by distance. Each works without the others.
// The rules of scene.h hold here too, and docs/large-worlds.md is the guide.
#ifndef TILEWRIGHT_WORLD_H
#define TILEWRIGHT_WORLD_H

#include <tilewright/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t tw_hlod_id;
typedef uint32_t tw_chunk_id;

// A group of objects that stay still. A view that is far from it draws the stand-ins in place of
// the objects and of all that the children would draw. Shadow views follow `main`.
typedef struct tw_hlod_desc {
    size_t struct_size;
    // From the box around the objects and children, for a field of view of 60 degrees. It grows in
    // proportion to a view's magnification.
    float distance;
    uint32_t object_count, stand_in_count, child_count;
    const tw_object_id *objects, *stand_ins; // an object can be in one list of one group
    const tw_hlod_id *children;              // groups that have no parent yet
} tw_hlod_desc;

// The group lasts until all its objects, stand-ins and children have been removed.
tw_result tw_scene_add_hlod(tw_scene *scene, const tw_hlod_desc *desc, tw_hlod_id *id);

// A box inside an object, which hides what is behind it. You promise that the object's closed,
// opaque surface surrounds the box. It moves with the object, and is removed with it.
typedef struct tw_occluder_desc {
    size_t struct_size;
    tw_object_id object;
    tw_transform box; // takes a unit cube around the origin into the mesh's space
    // The box's own faces are among the mesh's triangles. It can then hide things from a view that
    // is within the mesh's bounds, as in a room.
    bool is_surface;
} tw_occluder_desc;

tw_result tw_scene_add_occluder(tw_scene *scene, const tw_occluder_desc *desc);

// What a chunk is being filled with.
typedef struct tw_chunk_content tw_chunk_content;

// Reads a chunk, and passes it to the tw_chunk_add functions. It must not call the scene. After
// anything but TW_RESULT_OK, the chunk is left out until the view has gone away and come back.
typedef tw_result tw_chunk_load_callback(void *user, tw_chunk_content *content);

typedef struct tw_chunk_desc {
    size_t struct_size;
    float center[3], half_size[3]; // the box that distances are measured from, to the view `main`
    float load_distance;
    float unload_distance; // default: a quarter more than `load_distance`
    tw_chunk_load_callback *load;
    void *user;
} tw_chunk_desc;

tw_result tw_scene_add_chunk(tw_scene *scene, const tw_chunk_desc *desc, tw_chunk_id *id);

// Unloads it too. If a thread is in its `load`, that call goes on, and its result is dropped.
tw_result tw_scene_remove_chunk(tw_scene *scene, tw_chunk_id id);

// Loads the nearest chunk that the last frame wanted; false if there is none. Later frames add it
// to the scene. Any number of threads may call this at any time before tw_scene_destroy, and no
// frame waits for them. They call the scene's allocator and `on_message`.
bool tw_scene_load_chunk(tw_scene *scene);

// Brings in all that `main` now wants, on this thread, as behind a loading screen. It doesn't wait
// for chunks that other threads are loading. It gives the last failure, if there is one.
tw_result tw_scene_finish_chunks(tw_scene *scene);

// Loads a chunk on this thread, adds it, and unloads it, which shows any fault in it. The next
// frame compiles its pipelines, so that chunks like it compile none when they arrive.
tw_result tw_scene_rehearse_chunk(tw_scene *scene, tw_chunk_id id);

// How many bytes of chunks a frame adds or removes before it stops. A mesh or texture is never
// divided, nor are a chunk's objects, at 128 bytes each. Default: 512 KiB.
tw_result tw_scene_set_chunk_budget(tw_scene *scene, uint32_t bytes);

// Makes room for `factor` times the vertices, indices, textures, materials, poses and objects that
// the scene has now. A frame that outgrows its room has to copy and upload all of that kind again.
tw_result tw_scene_reserve(tw_scene *scene, float factor);

// As of the last frame, or of tw_scene_finish_chunks. Set `struct_size`; the scene fills the rest.
typedef struct tw_chunk_statistics {
    size_t struct_size;
    uint32_t wanted; // that wait for tw_scene_load_chunk
    uint32_t coming; // being loaded, or being added
    uint32_t present, failed;
} tw_chunk_statistics;

tw_result tw_scene_get_chunk_statistics(const tw_scene *scene, tw_chunk_statistics *statistics);

// For `load`. These copy what they are given, and are like the scene's own functions. The ids that
// they give mean something only to this `content`. Descriptors may mix them with the ids of the
// scene's meshes, materials, textures and clips, which are checked when the chunk is added.
tw_result tw_chunk_add_mesh(tw_chunk_content *content, const tw_mesh_desc *desc, tw_mesh_id *id);
tw_result tw_chunk_add_texture(tw_chunk_content *content, const tw_texture_desc *desc,
                               tw_texture_id *id);
tw_result tw_chunk_add_material(tw_chunk_content *content, const tw_material_desc *desc,
                                tw_material_id *id);
tw_result tw_chunk_add_clip(tw_chunk_content *content, const tw_clip_desc *desc, tw_clip_id *id);
tw_result tw_chunk_add_object(tw_chunk_content *content, const tw_object_desc *desc,
                              tw_object_id *id);
tw_result tw_chunk_add_hlod(tw_chunk_content *content, const tw_hlod_desc *desc, tw_hlod_id *id);
tw_result tw_chunk_add_occluder(tw_chunk_content *content, const tw_occluder_desc *desc);

#ifdef __cplusplus
}
#endif

#endif

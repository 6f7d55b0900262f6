// What the application has added to a scene.
#ifndef TW_SCENE_STATE_CONTENT_H
#define TW_SCENE_STATE_CONTENT_H

#include "scene/cull/cull.h"
#include "scene/gpu/blocks.h"

#define TW_ENVIRONMENT_SIZE 16
#define TW_ENVIRONMENT_MIPS 5

typedef enum tw_gpu_array_kind {
    TW_GPU_ARRAY_POSITIONS = TW_STREAM_POSITIONS,
    TW_GPU_ARRAY_SURFACES = TW_STREAM_SURFACE,
    TW_GPU_ARRAY_SKINS = TW_STREAM_SKIN,
    TW_GPU_ARRAY_INDICES,
    TW_GPU_ARRAY_MATERIALS,
    TW_GPU_ARRAY_OBJECTS,
    TW_GPU_ARRAY_COLOR_TEXTURES,
    TW_GPU_ARRAY_DATA_TEXTURES,
    TW_GPU_ARRAY_ENVIRONMENT,
    TW_GPU_ARRAY_POSES,
    TW_GPU_ARRAY_PROBES,
    TW_GPU_ARRAY_COUNT
} tw_gpu_array_kind;

// Indices here count from 0, where the public ids count from 1.
typedef struct tw_scene_mesh {
    uint32_t first_index, index_count, first_vertex, vertex_count;
    tw_vec3 half_size; // of the box around all its levels, which has the centre of `bounds`
    tw_sphere bounds;  // of all its levels
    uint32_t level_count, levels[TW_SCENE_MAX_LEVELS]; // itself, then the coarser meshes
    tw_level_limits limits;
} tw_scene_mesh;

typedef struct tw_scene_clip {
    uint16_t first_pose, pose_count;
    float seconds;
} tw_scene_clip;

// What materials must agree in to share a pipeline. They come in pairs that share their keywords:
// the second is for objects whose transform mirrors.
typedef struct tw_scene_variant {
    tw_shader_id shader;
    char *keywords;
    bool two_sided, mirrored;
    uint32_t awaited_layers; // in which chunks will use it
} tw_scene_variant;

// Objects that can be drawn together.
typedef struct tw_scene_group {
    uint32_t mesh, material, layers; // no mesh and no layers once removed
    uint32_t next;                   // of the same material
    uint32_t object_count;
    bool mirrored;
} tw_scene_group;

// What a group's batches are made from, gathered so that a frame reads it in one run.
typedef struct tw_ordered_group {
    uint32_t layers, variant, material;
    uint32_t first_bin, level_count, meshes[TW_SCENE_MAX_LEVELS];
} tw_ordered_group;

typedef struct tw_scene_material {
    uint32_t variant, first_group;
} tw_scene_material;

typedef struct tw_scene_object {
    uint32_t group; // TW_SCENE_NONE once removed
    bool moved;     // since the last frame
    tw_clip_id clip;
    uint32_t occluder; // one more than the index of its first; or 0
} tw_scene_object;

typedef struct tw_scene_view {
    char *name;
    tw_view_desc desc;
    uint64_t next_frame; // the one after it was last set up; 0 if never
    tw_mat4 previous;
    float previous_jitter[2];
} tw_scene_view;

typedef struct tw_pass_view {
    tw_pass_id pass;
    char *view;
} tw_pass_view;

#endif

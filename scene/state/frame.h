// What each frame works out: cameras, batches and draws.
#ifndef TW_SCENE_STATE_FRAME_H
#define TW_SCENE_STATE_FRAME_H

#include "scene/base/sort.h"
#include "scene/cull/cull.h"
#include "scene/gpu/blocks.h"
#include "scene/gpu/gpu_array.h"

// A camera is one frustum: a view of the application's, or one of these.
enum {
    TW_CAMERA_MAIN = 0,
    TW_CAMERA_SUN = TW_SCENE_MAX_VIEWS,
    TW_CAMERA_CASCADES,
    TW_CAMERA_TILES = TW_CAMERA_CASCADES + TW_SCENE_MAX_CASCADES,
    TW_CAMERA_COUNT = TW_CAMERA_TILES + TW_SCENE_SHADOW_TILES
};

// What this frame's passes ask of a camera.
typedef struct tw_camera_use {
    bool used, culled, culled_on_gpu, clamps_depth;
    bool writes_depth, reversed;
    VkExtent2D extent; // of the first viewport drawn with it; or zeros
} tw_camera_use;

typedef struct tw_camera {
    tw_view_block block;
    tw_cull_query query;
    float aspect;
    uint32_t first_batch, batch_count;
    uint32_t first_word; // of its batches' objects, which follow each other
} tw_camera;

// Objects of one group and level, listed in the frame's words.
typedef struct tw_batch {
    uint32_t layers, variant, material, mesh, first_word, count;
} tw_batch;

typedef struct tw_scene_draw {
    uint32_t variant, material, mesh, first_word, count;
    uint32_t batch; // among its camera's, if it is that whole batch; else TW_SCENE_NONE
    uint8_t light_count, lights[TW_SCENE_MAX_DRAW_LIGHTS];
} tw_scene_draw;

// A pass has one for each tile of its target that it draws.
typedef struct tw_viewport {
    uint32_t camera, tile;
    uint32_t first_draw, draw_count;
    bool as_batched; // its draws aren't listed: they are its camera's batches in the pass's layers
} tw_viewport;

typedef struct tw_scene_pipeline {
    tw_pipeline_id id;
    const tw_pipeline_info *info; // NULL if this plan lacks its variant
    uint32_t rank;                // the same for variants that turn out to share a pipeline
    bool served;
} tw_scene_pipeline;

// The pipeline that last failed. No frame can begin without it, so there is only one.
typedef struct tw_scene_failure {
    tw_result result; // TW_RESULT_OK if there is none
    const tw_graph *graph;
    uint32_t generation;
    tw_pass_id pass;
    uint32_t variant, sweep;
    uint32_t repeats;
} tw_scene_failure;

typedef struct tw_scene_pass {
    const tw_pass_info *info;
    bool served; // one of its shaders uses the scene's set
    bool culls_on_gpu, takes_lights;
    TW_ARRAY(tw_scene_pipeline) pipelines; // by variant * sweep_count + sweep
    uint32_t layers;
    uint64_t revision; // of the groups that those two are for

    uint32_t first_viewport, viewport_count, tiles_across;
} tw_scene_pass;

// What a frame in flight reads.
typedef struct tw_scene_slot {
    tw_uploader uploader;
    tw_scene_resource stream; // blocks, then the frame's words
    VkDescriptorSet set;
    bool outdated; // the set names a resource that was replaced
} tw_scene_slot;

// Places in a slot's stream, in bytes. Each is aligned for any device.
#define TW_STREAM_ALIGNED(bytes) (((bytes) + 255) / 256 * 256)
enum {
    TW_ZEROS_AT = 0,
    TW_FRAME_AT = 256,
    TW_LIGHTS_AT = TW_FRAME_AT + TW_STREAM_ALIGNED(sizeof(tw_frame_block)),
    TW_TILES_AT = TW_LIGHTS_AT + TW_SCENE_MAX_LIGHTS * sizeof(tw_light_block),
    TW_VIEWS_AT = TW_TILES_AT + TW_STREAM_ALIGNED(TW_SCENE_SHADOW_TILES * sizeof(tw_tile_block)),
    TW_VIEW_STRIDE = TW_STREAM_ALIGNED(sizeof(tw_view_block))
};

// Rebuilt by each tw_scene_begin_frame, in arrays that keep their capacity.
typedef struct tw_scene_frame {
    bool begun;
    uint64_t number;
    uint32_t flags;
    double time;
    VkExtent2D extent; // the output's
    tw_scene_slot *slot;
    tw_frame_block block;
    tw_tile_block tiles[TW_SCENE_SHADOW_TILES];
    tw_camera_use uses[TW_CAMERA_COUNT];
    tw_camera cameras[TW_CAMERA_COUNT];
    TW_ARRAY(tw_viewport) viewports;
    TW_ARRAY(tw_batch) batches;
    TW_ARRAY(tw_scene_draw) draws;
    TW_ARRAY(uint32_t) words; // lists of objects, and batches for culling on the GPU
    VkDeviceSize words_at;
    tw_scene_statistics statistics;

    // Scratch.
    TW_ARRAY(uint32_t) binned;
    TW_ARRAY(uint32_t) bin_ends;
    TW_ARRAY(tw_sort_item) sorted;
} tw_scene_frame;

#endif

// A scene's state, and what its files ask of each other.
#ifndef TW_SCENE_STATE_H
#define TW_SCENE_STATE_H

#include "scene/blocks.h"
#include "scene/store.h"
#include "scene/tree.h"

#define TW_ENVIRONMENT_SIZE 16
#define TW_ENVIRONMENT_MIPS 5
#define TW_MAX_VERTEX_INPUTS 32

typedef enum tw_store_kind {
    TW_STORE_POSITIONS = TW_STREAM_POSITIONS,
    TW_STORE_SURFACES = TW_STREAM_SURFACE,
    TW_STORE_SKINS = TW_STREAM_SKIN,
    TW_STORE_INDICES,
    TW_STORE_MATERIALS,
    TW_STORE_OBJECTS,
    TW_STORE_COLOR_TEXTURES,
    TW_STORE_DATA_TEXTURES,
    TW_STORE_ENVIRONMENT,
    TW_STORE_POSES,
    TW_STORE_COUNT
} tw_store_kind;

// Indices here count from 0, where the public ids count from 1.
typedef struct tw_scene_mesh {
    uint32_t first_index, index_count, first_vertex;
    tw_sphere bounds;                                  // of all its levels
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
} tw_scene_variant;

// Objects that can be drawn together.
typedef struct tw_scene_group {
    uint32_t mesh, material, layers;
    uint32_t next; // of the same material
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
    bool used, culled, culled_on_gpu;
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

typedef struct tw_sort_item {
    uint32_t key, value;
} tw_sort_item;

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

// Rebuilt by each tw_scene_begin_frame, in arrays that keep their room.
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

struct tw_scene {
    tw_scene_host host;
    tw_scene_device device;
    tw_scene_desc desc;

    VkSampler filtering, fetching;
    VkDescriptorSetLayoutBinding bindings[TW_SCENE_BINDING_COUNT];
    VkDescriptorSetLayoutCreateInfo layout_info;
    VkDescriptorSetLayout layout;
    VkDescriptorPool pool;
    tw_scene_slot slots[TW_MAX_FRAMES_IN_FLIGHT];

    tw_store stores[TW_STORE_COUNT];
    TW_ARRAY(tw_scene_mesh) meshes;
    TW_ARRAY(tw_scene_clip) clips;
    TW_ARRAY(tw_scene_variant) variants;
    TW_ARRAY(tw_scene_material) materials;
    TW_ARRAY(tw_scene_group) groups;
    TW_ARRAY(tw_level_limits) group_limits;
    TW_ARRAY(tw_ordered_group) group_order; // by variant, then material
    TW_ARRAY(uint32_t) bin_starts;          // as tw_cull_bins has its ends
    bool bins_fit;     // no object has been added or removed since they were laid out
    uint64_t revision; // counts new groups, and changes of a material's variant
    uint64_t ordered_revision;
    tw_scene_failure failure;
    TW_ARRAY(tw_scene_object) objects;
    TW_ARRAY(uint32_t) removed_objects;
    TW_ARRAY(uint32_t) moved_objects;
    tw_tree tree;
    char *layers[TW_SCENE_MAX_LAYERS];
    uint32_t layer_count;

    tw_scene_view views[TW_SCENE_MAX_VIEWS];
    uint32_t view_count;
    TW_ARRAY(tw_pass_view) pass_views;
    tw_lighting_desc lighting; // with the defaults filled in
    tw_light_block lights[TW_SCENE_MAX_LIGHTS];
    float light_angles[TW_SCENE_MAX_LIGHTS]; // outer
    uint32_t light_count, tile_count;

    tw_graph *graph;
    uint32_t generation;
    TW_ARRAY(tw_scene_pass) passes; // of the graph's current plan
    tw_scene_frame frame;
};

// descriptors.c
tw_result tw_scene_create_descriptors(tw_scene *scene);
void tw_scene_destroy_descriptors(tw_scene *scene);
void tw_scene_write_descriptors(const tw_scene *scene, const tw_scene_slot *slot);
bool tw_scene_shader_uses(const tw_pack *pack, tw_shader_id shader, tw_scene_binding binding);

// textures.c: adds the layers that materials without textures use; and finds a texture's layer.
tw_result tw_scene_add_blank_textures(tw_scene *scene);
bool tw_scene_texture_layer(const tw_scene *scene, tw_texture_id texture, bool data, float *layer);

// meshes.c
typedef struct tw_scene_vertex_input {
    VkPipelineVertexInputStateCreateInfo info;
    VkVertexInputBindingDescription bindings[TW_STREAM_COUNT];
    VkVertexInputAttributeDescription attributes[TW_MAX_VERTEX_INPUTS];
} tw_scene_vertex_input;
void tw_scene_describe_vertices(const tw_scene *scene, const tw_pack *pack, tw_shader_id shader,
                                tw_scene_vertex_input *input);

// clips.c
tw_result tw_scene_add_rest_pose(tw_scene *scene);

// objects.c: a layer's bit, or 0; and, after an upload, makes each move last frame's.
uint32_t tw_scene_layer_bit(const tw_scene *scene, const char *name, size_t length);
void tw_scene_settle_objects(tw_scene *scene);

// views.c: a view's index, or TW_SCENE_NONE.
uint32_t tw_scene_find_view(const tw_scene *scene, const char *name);
void tw_scene_set_up_views(tw_scene *scene);
void tw_scene_aim_camera(tw_camera *camera, tw_mat4 view, tw_mat4 projection);

// shadows.c: after the views.
void tw_scene_set_up_shadows(tw_scene *scene);

// passes.c: finds the plan's passes and their cameras.
tw_result tw_scene_plan_passes(tw_scene *scene, tw_graph *graph, uint32_t generation);
void tw_scene_forget_passes(tw_scene *scene);

// pipelines.c: gives a `draw` pass a pipeline for each variant in its layers.
tw_result tw_scene_prepare_pipelines(tw_scene *scene, tw_scene_pass *pass);

// batches.c: culls the cameras that need it.
tw_result tw_scene_batch_cameras(tw_scene *scene);

// draws.c: orders each pass's batches into draws.
tw_result tw_scene_list_draws(tw_scene *scene);

// draw_lights.c: the lights in a camera's view, strongest first.
typedef struct tw_light_ranking {
    uint32_t count;
    uint8_t lights[TW_SCENE_MAX_LIGHTS];
} tw_light_ranking;
void tw_scene_rank_lights(const tw_scene *scene, const tw_camera *camera,
                          tw_light_ranking *ranking);
// Gives a draw its lights, and shortens it to the objects that they serve.
void tw_scene_light_draw(const tw_scene *scene, const tw_light_ranking *ranking, bool may_split,
                         tw_scene_draw *draw);

// sort.c: stable. `items` has room for as many again; the result is in one half or the other.
const tw_sort_item *tw_scene_sort(tw_sort_item *items, uint32_t count);
uint32_t tw_scene_sort_key(float value);

#endif

// A scene's state.
#ifndef TW_SCENE_STATE_SCENE_H
#define TW_SCENE_STATE_SCENE_H

#include "scene/state/content.h"
#include "scene/state/frame.h"
#include "scene/state/volumes.h"
#include "scene/state/world.h"

struct tw_scene {
    tw_rt_host host;
    tw_scene_device device;
    tw_scene_desc desc;

    tw_rt_arena *arena; // of the samplers, the layout and the pool
    VkSampler filtering, fetching;
    VkDescriptorSetLayoutBinding bindings[TW_SCENE_BINDING_COUNT];
    VkDescriptorSetLayoutCreateInfo layout_info;
    VkDescriptorSetLayout layout;
    VkDescriptorPool pool;
    tw_scene_slot slots[TW_MAX_FRAMES_IN_FLIGHT];

    tw_gpu_array arrays[TW_GPU_ARRAY_COUNT];
    TW_ARRAY(tw_scene_mesh) meshes;
    TW_ARRAY(tw_scene_clip) clips;
    TW_ARRAY(tw_scene_variant) variants;
    TW_ARRAY(tw_scene_material) materials;
    TW_ARRAY(tw_scene_group) groups;
    tw_gaps mesh_gaps, clip_gaps, group_gaps;
    TW_ARRAY(tw_level_limits) group_limits;
    TW_ARRAY(tw_ordered_group) group_order; // by variant, then material
    TW_ARRAY(uint32_t) bin_starts;          // as tw_cull_bins has its ends
    bool bins_fit;     // no object has been added or removed since they were laid out
    uint64_t revision; // counts new and removed groups, and changes of a material's variant
    uint64_t ordered_revision;
    tw_scene_failure failure;
    TW_ARRAY(tw_scene_object) objects;
    TW_ARRAY(uint32_t) removed_objects;
    TW_ARRAY(uint32_t) moved_objects;
    tw_tree tree;
    tw_scene_world world;
    char *layers[TW_SCENE_MAX_LAYERS];
    uint32_t layer_count;

    tw_scene_view views[TW_SCENE_MAX_VIEWS];
    uint32_t view_count;
    TW_ARRAY(tw_pass_view) pass_views;
    tw_scene_volumes volumes;
    tw_lighting_desc lighting; // with the defaults filled in, and as the volumes blend it
    tw_light_block lights[TW_SCENE_MAX_LIGHTS];
    float light_angles[TW_SCENE_MAX_LIGHTS]; // outer
    uint32_t light_count, tile_count;
    struct tw_probe_stream *probes; // or NULL
    float probe_lamps;

    tw_graph *graph;
    uint32_t generation;
    TW_ARRAY(tw_scene_pass) passes; // of the graph's current plan
    tw_scene_frame frame;
};

static inline bool tw_scene_has_object(const tw_scene *scene, tw_object_id id) {
    return id - 1 < scene->objects.count && scene->objects.items[id - 1].group != TW_SCENE_NONE;
}

#endif

// The blocks of shaderlib/tw/scene*.glsl, byte for byte.
#ifndef TW_SCENE_GPU_BLOCKS_H
#define TW_SCENE_GPU_BLOCKS_H

#include "scene/base/common.h"
#include "scene/base/geometry.h"

#define TW_SCENE_SHADOW_TILES 16
#define TW_SCENE_EFFECT_PARAMETERS 31

typedef enum tw_scene_binding {
    TW_SCENE_FRAME,
    TW_SCENE_VIEW,
    TW_SCENE_LIGHTS,
    TW_SCENE_TILES,
    TW_SCENE_COLOR_TEXTURES,
    TW_SCENE_DATA_TEXTURES,
    TW_SCENE_ENVIRONMENT,
    TW_SCENE_MATERIALS,
    TW_SCENE_OBJECTS,
    TW_SCENE_ANIMATION,
    TW_SCENE_BATCHES,
    TW_SCENE_PROBES,
    TW_SCENE_BINDING_COUNT
} tw_scene_binding;

static inline void tw_scene_store_extent(float vector[4], VkExtent2D extent) {
    vector[0] = (float)extent.width;
    vector[1] = (float)extent.height;
    vector[2] = 1 / vector[0];
    vector[3] = 1 / vector[1];
}

typedef struct tw_sun_block {
    tw_vec3 direction;
    float angular_radius;
    tw_vec3 color;
    uint32_t cascade_count;
    tw_mat4 shadow_matrix;
    float shadow_size[4];
    tw_mat4 cascade_matrices[TW_SCENE_MAX_CASCADES];
    float cascade_splits[4], cascade_widths[4], cascade_depths[4];
} tw_sun_block;

typedef struct tw_probe_grid_block {
    float origin[3], inverse_spacing;
    float center[4], inverse_radius[4];
    int32_t last[4], window[4], wrap[4];
} tw_probe_grid_block;

typedef struct tw_frame_block {
    float time, delta_time;
    uint32_t number;
    float exposure;
    float extent[4];
    tw_sun_block sun;
    float ambient[9][4];
    float sky_zenith[4], sky_horizon[4], sky_ground[4];
    tw_vec3 fog_color;
    float fog_density, fog_falloff, environment_mips;
    uint32_t light_count, padding;
    float parameters[8][4];
    tw_probe_grid_block probes;
    float adjustments[TW_SCENE_EFFECT_PARAMETERS][4];
} tw_frame_block;

typedef struct tw_view_block {
    tw_mat4 view, projection, view_projection;
    tw_mat4 inverse_view, inverse_projection, inverse_view_projection;
    tw_mat4 steady_view_projection, previous_view_projection;
    tw_mat4 layer_view_projections[TW_SCENE_MAX_CASCADES];
    tw_vec3 position;
    float far_depth;
    float extent[4], jitter[4], clip_plane[4];
    float near_distance, far_distance;
    uint32_t first_batch, batch_count;
} tw_view_block;

typedef struct tw_light_block {
    tw_vec3 position;
    float inverse_range_squared;
    tw_vec3 color;
    float range;
    tw_vec3 direction;
    float spot_scale, spot_offset;
    int32_t shadow_tile;
    float radius, user;
} tw_light_block;

typedef struct tw_tile_block {
    tw_mat4 matrix;
    float bounds[4];
} tw_tile_block;

typedef struct tw_draw_block {
    uint32_t material, light_count;
    uint32_t light_ids[TW_SCENE_MAX_DRAW_LIGHTS];
} tw_draw_block;

typedef struct tw_material_block {
    float base_color[4];
    tw_vec3 emission;
    float alpha_cutoff, metallic, roughness, normal_scale, reflectance;
    float uv_scale[2], uv_offset[2];
    float color_texture, emission_texture, normal_texture, surface_texture;
    float parameters[3][4];
} tw_material_block;

typedef struct tw_object_block {
    tw_transform transform, previous_transform;
    float user[4];
    uint16_t tint[4];
    uint16_t first_pose, pose_count;
    uint16_t loops_a_second, phase;
} tw_object_block;

// For culling on the GPU. Places count in words.
typedef struct tw_batch_block {
    uint32_t index_count, first_index, first_vertex;
    uint32_t source, count, target, padding[2];
    tw_sphere bounds;
} tw_batch_block;

// The vertex streams, by binding.
typedef enum tw_scene_stream {
    TW_STREAM_POSITIONS,
    TW_STREAM_SURFACE,
    TW_STREAM_SKIN,
    TW_STREAM_OBJECTS, // per instance
    TW_STREAM_ZEROS,   // for inputs that a shader has and meshes don't
    TW_STREAM_COUNT
} tw_scene_stream;

typedef struct tw_full_surface {
    float normal[3], uv[2];
    uint16_t color[4];
    float tangent[4];
} tw_full_surface;

typedef struct tw_compact_surface {
    int16_t normal[4];
    uint16_t uv[2], color[4];
    int16_t tangent[4];
} tw_compact_surface;

typedef struct tw_skin_vertex {
    uint8_t joints[4], weights[4];
} tw_skin_vertex;

#endif

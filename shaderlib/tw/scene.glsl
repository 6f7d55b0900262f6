// What the scene library gives any stage of any pass: the frame, a view, lights and textures.
// All of it is in set 0. <tw/scene_draw.glsl> adds a draw's material and lights,
// <tw/scene_vertex.glsl> its vertices and objects, and <tw/scene_cull.glsl> culling on the GPU.
//
// The world is right-handed with +y up, in metres, and a view looks down its -z. Clip space is
// Vulkan's. Front faces wind counter-clockwise. Colours are linear.
#ifndef TW_SCENE_GLSL
#define TW_SCENE_GLSL

#define TW_MAX_LIGHTS 128
#define TW_MAX_CASCADES 4
#define TW_MAX_SHADOW_TILES 16

// A shadow matrix takes a world position to (u, v, depth, 1), with u and v from 0 to 1. Shadow
// depth is never reversed: 0 is nearest the light.
struct TwSun {
    vec3 direction; // unit, toward the sun
    float angular_radius;
    vec3 color; // times the illuminance, in lux
    uint cascade_count;
    mat4 shadow_matrix; // of the view `sun`: one map for the whole shadow distance
    vec4 shadow_size;   // x: that map's width in metres; y: its depth range; z: the distance
    // Of the views `cascade0` to `cascade3`. The view `cascades` draws them all: cascade i in the
    // quarter of its target at (i & 1, i >> 1) / 2, or in layer i of a multiview pass.
    mat4 cascade_matrices[TW_MAX_CASCADES];
    vec4 cascade_splits; // the depth in the view `main` at which each ends
    vec4 cascade_widths; // in metres
    vec4 cascade_depths; // in metres
};

// Where the probes of <tw/probe_gi.glsl> are.
struct TwProbeGrid {
    vec3 origin;
    float inverse_spacing;       // 0 if the scene has none
    vec3 center, inverse_radius; // of the region in which they are loaded
    ivec3 last;                  // the greatest index on each axis
    ivec3 window, wrap;          // in bricks: the number held, and one that is in the first slot
};

layout(set = 0, binding = 0, std140) uniform TwFrame {
    float time, delta_time; // seconds
    uint number;
    float exposure; // multiplies light on its way into a colour attachment
    vec4 extent;    // the output's width, height, 1 / width, 1 / height
    TwSun sun;
    // Ambient light. A white matte surface with normal n shows the sum of these times
    // 1, n.y, n.z, n.x, n.x n.y, n.y n.z, 3 n.z n.z - 1, n.x n.z and n.x n.x - n.y n.y.
    vec4 ambient[9];
    vec4 sky_zenith, sky_horizon, sky_ground; // rgb: the radiance that ambient light comes from
    vec3 fog_color;
    float fog_density; // per metre, at height 0
    float fog_falloff; // density is multiplied by exp(-fog_falloff * height)
    float environment_mips;
    uint light_count;
    vec4 parameters[8]; // the application's own
    TwProbeGrid probes;
    vec4 adjustments[31]; // for <tw/adjustments.glsl>
} tw_frame;

// A `draw` pass gets the view that it names. Other passes get `main` unless told otherwise.
layout(set = 0, binding = 1, std140) uniform TwView {
    mat4 view, projection, view_projection; // projections include the jitter
    mat4 inverse_view, inverse_projection, inverse_view_projection;
    mat4 steady_view_projection, previous_view_projection; // this frame's and the last, unjittered
    mat4 layer_view_projections[TW_MAX_CASCADES];          // by gl_ViewIndex, under multiview
    vec3 position;
    float far_depth; // the depth of the far plane: 1, or 0 with reversed Z
    vec4 extent;     // the viewport's width, height, 1 / width, 1 / height
    vec4 jitter;     // added to clip x / w and y / w: this frame's, then the last's
    // A mirrored view shows what has dot(clip_plane, vec4(position, 1)) >= 0. Its projection clips
    // the rest, and flips x so that faces keep their winding: sample it at (1 - u, v).
    vec4 clip_plane;
    float near, far;
    uint first_batch, batch_count; // for <tw/scene_cull.glsl>
} tw_view;

struct TwLight {
    vec3 position;
    float inverse_range_squared; // it gives no light past its range
    vec3 color;                  // times the intensity, in candela
    float range;
    // The cone is clamp(dot(direction, unit vector from the light) * spot_scale + spot_offset, 0, 1),
    // squared. A point light has a scale of 0 and an offset of 1.
    vec3 direction;
    float spot_scale;
    float spot_offset;
    int shadow_tile; // -1 for none. A point light has six from here: +x, -x, +y, -y, +z, -z
    float radius;    // of the source
    float user;
};

// The first tw_frame.light_count are lit.
layout(set = 0, binding = 2, std140) uniform TwLights {
    TwLight lights[TW_MAX_LIGHTS];
} tw_punctual;

// The view `lights` draws every tile into one atlas.
struct TwShadowTile {
    mat4 matrix; // world to the atlas's (u, v, depth), after dividing by w
    vec4 bounds; // the tile's least u and v, then its greatest
};

layout(set = 0, binding = 3, std140) uniform TwShadowTiles {
    TwShadowTile tiles[TW_MAX_SHADOW_TILES];
} tw_shadow_atlas;

// Trilinear and repeating. Layer 0 of both is white, and layer 1 of the data is a flat normal.
layout(set = 0, binding = 4) uniform mediump sampler2DArray tw_color_textures; // sRGB
layout(set = 0, binding = 5) uniform mediump sampler2DArray tw_data_textures;

// The sky's radiance times tw_frame.exposure, for roughness mip / (environment_mips - 1).
layout(set = 0, binding = 6) uniform mediump samplerCube tw_environment;

// The world position of a pixel. `uv` is (0, 0) at the top left, and `depth` the depth buffer's.
vec3 tw_world_position(vec2 uv, float depth) {
    vec4 world = tw_view.inverse_view_projection * vec4(uv * 2.0 - 1.0, depth, 1.0);
    return world.xyz / world.w;
}

// A world position's distance in front of the view, along its axis.
float tw_view_depth(vec3 position) {
    return -(tw_view.view * vec4(position, 1.0)).z;
}

// The unit direction, in the world, in which a perspective view sees a pixel.
vec3 tw_view_ray(vec2 uv) {
    vec2 slope = mat2(tw_view.inverse_projection) * (uv * 2.0 - 1.0 - tw_view.jitter.xy);
    return normalize(mat3(tw_view.inverse_view) * vec3(slope, -1.0));
}

#endif

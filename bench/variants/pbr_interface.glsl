// What both stages of the benchmark's uber-shader share. It is plain GLSL that shaderc compiles too.

#ifndef LIGHTS
#define LIGHTS 4
#endif

#if defined(SHADOWS_HARD) || defined(SHADOWS_PCF)
#define HAS_SHADOWS
#endif

struct Light {
    vec4 position_range;
    vec4 color_intensity;
    vec4 direction;
    vec2 cone; // scale and offset
};

layout(set = 0, binding = 0) uniform Frame {
    mat4 view_projection;
    mat4 shadow_matrix;
    vec4 eye;
    vec4 sun_direction;
    vec4 sun_color;
    vec4 fog_color;
    vec4 fog; // density, height falloff, base height
    vec4 harmonics[9];
    float exposure;
    float environment_mips;
    int light_count;
    Light lights[LIGHTS];
} frame;

#ifdef VERTEX_STAGE
#define VARYING out
#else
#define VARYING in
#endif

layout(location = 0) VARYING vec3 world_position;
layout(location = 1) VARYING vec3 world_normal;
layout(location = 2) VARYING vec4 world_tangent;
layout(location = 3) VARYING vec2 uv;
layout(location = 4) VARYING vec4 color;
layout(location = 5) VARYING vec4 shadow_position;

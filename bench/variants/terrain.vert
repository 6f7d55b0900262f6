#version 450
#define VERTEX_STAGE
#include "terrain_common.glsl"

layout(set = 1, binding = 6) uniform highp sampler2D height_map;

layout(location = 0) in highp vec2 corner;
layout(location = 1) in highp vec4 patch_place; // its origin, its size, and where it starts to morph

#define HEIGHT(x, y) textureLodOffset(height_map, patch_uv, 0.0, ivec2(x, y)).r

void main() {
    highp vec2 ground = patch_place.xy + corner * patch_place.z;
#ifdef MORPH
    float morph = remap(distance(ground, scene.eye_time.xz) / patch_place.w, vec2(1.0, 2.0));
    ground -= fract(corner * 16.0) / 16.0 * patch_place.z * morph;
#endif
    patch_uv = ground / vec2(textureSize(height_map, 0));
    position = vec3(ground.x, HEIGHT(0, 0), ground.y);
    normal = vec3(HEIGHT(-1, 0) - HEIGHT(1, 0), 2.0, HEIGHT(0, -1) - HEIGHT(0, 1));
#ifdef SNOW
    position.y += 0.2 * scene.weather.y * value_noise(ground * 0.1);
#endif
    gl_Position = scene.view_projection * vec4(position, 1.0);
}

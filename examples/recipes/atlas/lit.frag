#version 450
#include <tw/pass.glsl>

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 albedo;
layout(location = 0) out vec4 color;

#if TW_HAS(atlas)
struct Light {
    mat4 view;
    vec4 position, color;
    ivec4 tile;
};
TW_UNIFORMS(lights) { Light lights[16]; };

// Half a texel from the tile's edge, filtering never reaches another light's tile.
float visibility(Light light, vec3 seen) {
    vec2 size = vec2(light.tile.zw);
    vec2 texel = vec2(light.tile.xy) + clamp((0.5 * seen.xy + 0.5) * size, vec2(0.5), size - 0.5);
    vec2 uv = texel / vec2(textureSize(TW_TEXTURE(atlas), 0));
    return textureLod(TW_TEXTURE(atlas), vec3(uv, seen.z), 0.0);
}

vec3 light_from(Light light) {
    vec4 clip = light.view * vec4(position, 1.0);
    if (clip.w <= 0.0)
        return vec3(0.0);
    vec3 seen = clip.xyz / clip.w;
    float cone = max(1.0 - dot(seen.xy, seen.xy), 0.0);
    float facing = max(dot(normal, normalize(light.position.xyz - position)), 0.0);
    return light.color.rgb * cone * facing * visibility(light, seen);
}
#endif

void main() {
    vec3 light = vec3(0.03);
#if TW_HAS(atlas)
    for (int i = 0; i < lights.length(); i++)
        light += light_from(lights[i]);
#endif
    color = vec4(albedo * light, 1.0);
}

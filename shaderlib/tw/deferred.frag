#version 450
// Lights a G-buffer, and draws the sky where it is empty. The pass reads `albedo`, `normal`,
// `depth` and, if there is one, `material`. Define TW_SKY as 0 where another pass draws the sky.
// It may sample `reflections`, from <tw/reflections.yaml>.

#include <tw/lighting.glsl>

#include <tw/dither.glsl>
#include <tw/gbuffer.glsl>
#include <tw/sky.glsl>

#ifndef TW_SKY
#define TW_SKY 1
#endif

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

TwSurface read_surface(vec3 position) {
#if TW_HAS(material)
    TwGBuffer stored = TwGBuffer(TW_READ(albedo), TW_READ(normal), TW_READ(material));
    return tw_unpack_surface(stored, true, position);
#else
    TwGBuffer stored = TwGBuffer(TW_READ(albedo), TW_READ(normal), vec4(0.0));
    return tw_unpack_surface(stored, false, position);
#endif
}

// For tw_shade, whose colour is not multiplied by alpha.
vec4 read_reflection() {
#if TW_HAS(reflections)
    vec4 found = textureLod(TW_TEXTURE(reflections), uv, 0.0);
    return vec4(found.rgb / max(found.a, 1e-3), found.a);
#else
    return vec4(0.0);
#endif
}

void main() {
    float stored_depth = TW_READ(depth).r;
    vec3 light = vec3(0.0);
    if (stored_depth != tw_view.far_depth)
        light = tw_shade(read_surface(tw_world_position(uv, stored_depth)), read_reflection());
    else if (bool(TW_SKY))
        light = tw_sky(tw_view_ray(uv));
    color = vec4(tw_dither(light, tw_pixel_noise(gl_FragCoord.xy)), 1.0);
}

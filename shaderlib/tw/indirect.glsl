// The light that reaches a surface from the sky and from other surfaces. It comes from the image
// `indirect_light` if the pass samples one, else from the probes if TW_PROBE_GI is 1, else from the
// open sky.
#ifndef TW_INDIRECT_GLSL
#define TW_INDIRECT_GLSL

#include <tw/pass.glsl>

#include <tw/ambient.glsl>
#include <tw/view.glsl>

#ifndef TW_PROBE_GI
#define TW_PROBE_GI 0
#endif
#if TW_PROBE_GI
#include <tw/probe_gi.glsl>
#endif
#if TW_PROBE_GI || TW_HAS(indirect_light)
#define TW_INDIRECT_LIGHT 1
#else
#define TW_INDIRECT_LIGHT 0
#endif

// The point at a distance along the view's axis, in the view's space.
vec3 tw_point_at_distance(vec2 uv, float distance) {
    vec2 slope = mat2(tw_view.inverse_projection) * (uv * 2.0 - 1.0 - tw_view.jitter.xy);
    return vec3(tw_view.projection[2][3] == 0.0 ? slope : slope * distance, -distance);
}

#if TW_HAS(indirect_light)
// Blends the four nearest texels, by how near each is to the surface's plane. A texel's alpha is its
// distance, or 0 if it has no light. Gives the best one's gap from the plane in alpha, as a share of
// the distance.
vec4 tw_enlarge_indirect_light(vec3 position, vec3 normal) {
    vec3 point = (tw_view.view * vec4(position, 1.0)).xyz, facing = mat3(tw_view.view) * normal;
    ivec2 size = textureSize(TW_TEXTURE(indirect_light), 0);
    vec2 place = tw_screen_uv(position) * vec2(size) - 0.5;
    vec4 sum = vec4(0.0);
    float least = 1e9;
    for (int i = 0; i < 4; i++) {
        ivec2 far = ivec2(i, i >> 1) & 1, texel = clamp(ivec2(floor(place)) + far, ivec2(0), size - 1);
        vec4 tap = texelFetch(TW_TEXTURE(indirect_light), texel, 0);
        vec3 offset = tw_point_at_distance((vec2(texel) + 0.5) / vec2(size), tap.a) - point;
        float gap = (abs(dot(offset, facing)) + 0.1 * abs(offset.z)) / -point.z;
        vec2 shares = mix(1.0 - fract(place), fract(place), vec2(far)) + 0.01;
        float nearness = tap.a > 0.0 ? 1.0 / (gap * gap + 1e-4) : 0.0;
        sum += vec4(tap.rgb, 1.0) * (shares.x * shares.y * nearness * nearness);
        least = tap.a > 0.0 ? min(least, gap) : least;
    }
    return vec4(sum.rgb / max(sum.a, 1e-30), least);
}
#endif

// What a white matte surface shows, pre-exposed. The vectors are unit ones.
vec3 tw_indirect_light(vec3 position, vec3 normal, vec3 to_eye) {
#if TW_HAS(indirect_light)
    // Without probes to ask, another surface's light is still a better guess than the open sky.
    vec4 found = tw_enlarge_indirect_light(position, normal);
    if (found.a < (bool(TW_PROBE_GI) ? 0.05 : 1e8))
        return found.rgb;
#endif
#if TW_PROBE_GI
    return tw_probe_irradiance(tw_probe_light(position, normal, to_eye), normal);
#else
    return tw_irradiance(normal);
#endif
}

#endif

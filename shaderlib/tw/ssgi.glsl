// What the passes of <tw/ssgi.yaml> know of the surface at one of their pixels.
#ifndef TW_SSGI_GLSL
#define TW_SSGI_GLSL

#include <tw/filters.glsl>
#include <tw/gbuffer.glsl>
#include <tw/indirect.glsl>
#include <tw/noise.glsl>

struct TwPatch {
    vec3 position, normal; // in the world
};

TwPatch tw_patch_at(ivec2 texel, float distance) {
    vec4 stored = texelFetch(TW_TEXTURE(facing), texel, 0);
    vec3 point = tw_point_at_distance((vec2(texel) + stored.zw) * TW_TEXEL_SIZE(facing), distance);
    return TwPatch((tw_view.inverse_view * vec4(point, 1.0)).xyz,
                   tw_unpack_normal(stored.xy * (255.0 / 127.0) * (511.0 / 1023.0)));
}

// Where on the screen a point that stands still was in the last frame, and its distance then.
vec3 tw_seen_before(vec3 position) {
    vec4 clip = tw_view.previous_view_projection * vec4(position, 1.0);
    bool orthographic = tw_view.projection[2][3] == 0.0;
    return vec3((clip.xy / clip.w + tw_view.jitter.zw) * 0.5 + 0.5,
                orthographic ? tw_view_depth(position) : clip.w);
}

// Whether a distance that the last frame stored is that of the same surface. The more aslant it is
// seen, the more its distance changes from one pixel to the next.
bool tw_is_same_surface(TwPatch surface, vec3 before, float stored) {
    float slant = max(abs(dot(surface.normal, tw_to_eye(surface.position))), 0.1);
    float pixel = TW_TEXEL_SIZE(facing).y / length(tw_view.projection[1].xy);
    return before.xy == clamp(before.xy, 0.0, 1.0) &&
           abs(stored - before.z) < before.z * min(0.01 + 3.0 * pixel / slant, 0.3);
}

#endif

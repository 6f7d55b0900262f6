// What the passes of <tw/reflections.yaml> know of the surface at a pixel.
#ifndef TW_REFLECTIONS_GLSL
#define TW_REFLECTIONS_GLSL

#include <tw/adjustments.glsl>
#include <tw/filters.glsl>
#include <tw/gbuffer.glsl>
#include <tw/view.glsl>

struct TwFinish {
    vec3 normal;
    float roughness;
};

// Without a G-buffer, every surface is taken for wet ground.
TwFinish tw_finish_at(vec2 uv) {
#if TW_HAS(normal)
    vec3 stored = TW_SAMPLE(normal, uv).xyz;
    return TwFinish(tw_unpack_normal(stored.xy), stored.z);
#else
    return TwFinish(vec3(0.0, 1.0, 0.0),
                    tw_adjusted(TW_REFLECTIONS_GROUND_ROUGHNESS, GROUND_ROUGHNESS));
#endif
}

// Whether tw_finish_at can be trusted at a texel's centre: without a G-buffer, only on the level.
bool tw_finish_is_known(vec2 uv, vec3 position) {
#if TW_HAS(normal)
    return true;
#else
    vec2 below = uv + vec2(0.0, TW_TEXEL_SIZE(depth).y * (uv.y < 0.5 ? 1.0 : -1.0));
    vec3 along = tw_world_position(below, TW_SAMPLE(depth, below).r) - position;
    return abs(along.y) < 0.1 * length(along);
#endif
}

#endif

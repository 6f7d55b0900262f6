// The surface at a pixel, for passes that sample `depth` and, perhaps, a G-buffer's `normal`.
#ifndef TW_DEPTH_SURFACE_GLSL
#define TW_DEPTH_SURFACE_GLSL

#include <tw/filters.glsl>
#include <tw/gbuffer.glsl>
#include <tw/view.glsl>

// What stands for the sky's distance. It is finite in 16 bits.
#define TW_OPEN_SKY 60000.0

struct TwDepthSurface {
    vec2 uv;        // the centre of the texel of `depth` that it is from
    float distance; // along the view's axis
    vec3 position, normal; // in the world
};

vec3 tw_depth_point(vec2 at) {
    at = TW_TEXEL_CENTER(depth, at);
    // An infinite far plane has no position, so stop just short of it.
    return tw_view_position(at, clamp(TW_SAMPLE(depth, at).r, 1e-7, 1.0 - 1e-7));
}

// The step to the neighbour on whichever side is on the same surface.
vec3 tw_depth_step(vec2 at, vec3 center, vec2 offset) {
    vec3 ahead = tw_depth_point(at + offset) - center, behind = center - tw_depth_point(at - offset);
    bool use_ahead = behind == vec3(0.0) || (ahead != vec3(0.0) && abs(ahead.z) < abs(behind.z));
    return use_ahead ? ahead : behind;
}

TwDepthSurface tw_depth_surface(vec2 uv) {
    vec2 at = TW_TEXEL_CENTER(depth, uv);
    if (TW_SAMPLE(depth, at).r == tw_view.far_depth)
        return TwDepthSurface(at, TW_OPEN_SKY, vec3(0.0), vec3(0.0, 1.0, 0.0));
    vec3 center = tw_depth_point(at), position = (tw_view.inverse_view * vec4(center, 1.0)).xyz;
#if TW_HAS(normal)
    vec3 normal = tw_unpack_normal(TW_SAMPLE(normal, at).xy);
#else
    vec2 texel = TW_TEXEL_SIZE(depth);
    vec3 across = cross(tw_depth_step(at, center, vec2(0.0, texel.y)),
                        tw_depth_step(at, center, vec2(texel.x, 0.0)));
    vec3 to_eye = tw_to_eye(position), normal = mat3(tw_view.inverse_view) * across;
    normal = dot(normal, normal) > 1e-30 ? normalize(faceforward(normal, -to_eye, normal)) : to_eye;
#endif
    return TwDepthSurface(at, min(-center.z, TW_OPEN_SKY), position, normal);
}

#endif

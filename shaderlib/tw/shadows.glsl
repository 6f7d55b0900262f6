// Shadows of the sun and of punctual lights, from whichever of these the pass samples:
//
//     shadow or sun_shadow   drawn from the view `sun`
//     cascades               drawn from the view `cascades`: in quarters, or in layers
//     shadow_atlas           drawn from the view `lights`
//
// The filter is PCF unless SHADOWS_PCSS or SHADOWS_NONE is defined.
#ifndef TW_SHADOWS_GLSL
#define TW_SHADOWS_GLSL

#include <tw/pass.glsl>

#include <tw/noise.glsl>
#include <tw/scene.glsl>
#include <tw/shadow_map.glsl>

#if defined(SHADOWS_NONE)
#elif TW_HAS(cascades)
#define TW_SUN_MAP TW_TEXTURE(cascades)
#elif TW_HAS(sun_shadow)
#define TW_SUN_MAP TW_TEXTURE(sun_shadow)
#elif TW_HAS(shadow)
#define TW_SUN_MAP TW_TEXTURE(shadow)
#endif

#ifdef TW_SUN_MAP

// How far a filter reaches, in texels.
#ifdef SHADOWS_PCSS
#define TW_SHADOW_REACH 14.0
#else
#define TW_SHADOW_REACH 2.0
#endif

// Where a point falls in the sun's map.
struct TwSunPoint {
    vec3 place;
    float depth;
    float depth_per_texel; // the depth that a texel's width amounts to
    float inset;           // how many texels further out the filter could go; negative if outside
};

TwSunPoint tw_sun_point(vec3 position, vec3 lift, mat4 matrix, float width, float depth_range,
                        float texels) {
    float texel_width = width / texels;
    vec3 mapped = (matrix * vec4(position + lift * texel_width, 1.0)).xyz;
    vec2 inside = (0.5 - abs(mapped.xy - 0.5)) * texels;
    TwSunPoint point;
    point.place = vec3(mapped.xy, 0.0);
    point.depth = mapped.z - 2.0 / 65535.0; // two steps of a 16-bit map
    point.depth_per_texel = texel_width / depth_range;
    point.inset = mapped.z > 1.0 ? -1.0 : min(inside.x, inside.y) - TW_SHADOW_REACH;
    return point;
}

#if TW_HAS(cascades)

// Moves `point` to this cascade if that holds it. `index` is a constant, so offsets stay fixed.
void tw_try_cascade(inout TwSunPoint point, vec3 position, vec3 lift, const int index) {
    vec3 size = tw_map_size(TW_SUN_MAP);
    bool layered = size.z > 1.0;
    TwSunPoint finer = tw_sun_point(
        position, lift, tw_frame.sun.cascade_matrices[index], tw_frame.sun.cascade_widths[index],
        tw_frame.sun.cascade_depths[index], layered ? size.x : 0.5 * size.x);
    vec2 quarter = vec2(index & 1, index >> 1);
    finer.place = layered ? vec3(finer.place.xy, index) : vec3(0.5 * (finer.place.xy + quarter), 0);
    if (index < int(tw_frame.sun.cascade_count) && finer.inset >= 0.0) {
        finer.inset = max(finer.inset, point.inset); // shadows fade only where all cascades end
        point = finer;
    }
}

// The finest cascade that holds the point. Unlike a split by depth, this suits any view.
TwSunPoint tw_locate_in_sun_map(vec3 position, vec3 lift) {
    TwSunPoint point = TwSunPoint(vec3(0.0), 0.0, 1.0, -1.0);
    tw_try_cascade(point, position, lift, 3);
    tw_try_cascade(point, position, lift, 2);
    tw_try_cascade(point, position, lift, 1);
    tw_try_cascade(point, position, lift, 0);
    return point;
}

#else

TwSunPoint tw_locate_in_sun_map(vec3 position, vec3 lift) {
    return tw_sun_point(position, lift, tw_frame.sun.shadow_matrix, tw_frame.sun.shadow_size.x,
                        tw_frame.sun.shadow_size.y, tw_map_size(TW_SUN_MAP).x);
}

#endif

#ifdef SHADOWS_PCSS

#define TW_PCSS_SEARCH_TAPS 12
#define TW_PCSS_FILTER_TAPS 24

// The penumbra's radius in texels, from the mean distance to what hides the sun's disc.
// `slope` is the depth that a texel of sideways distance may cost on the receiver itself.
float tw_penumbra(TwSunPoint point, float slope, vec2 turn) {
    vec2 texel = 1.0 / tw_map_size(TW_SUN_MAP).xy;
    float spread = tw_frame.sun.angular_radius / point.depth_per_texel; // texels for a depth of 1
    float reach = clamp(point.depth * spread, 1.0, TW_SHADOW_REACH - 1.0);
    float gaps = 0.0, blockers = 0.0;
    for (int i = 0; i < TW_PCSS_SEARCH_TAPS; i++) {
        // Squaring the radius crowds the taps at the centre, where thin casters would slip through.
        vec2 direction = tw_disc_point(i, TW_PCSS_SEARCH_TAPS, turn);
        vec2 offset = direction * length(direction) * reach;
        vec4 gap = point.depth - tw_map_depths(TW_SUN_MAP, point.place + vec3(offset * texel, 0.0));
        vec4 blocks = step(length(offset) * slope, gap);
        gaps += dot(gap, blocks);
        blockers += dot(vec4(1.0), blocks);
    }
    return min(gaps / max(blockers, 1.0) * spread, reach);
}

float tw_filter_sun_map(TwSunPoint point, float n_dot_l) {
    vec2 texel = 1.0 / tw_map_size(TW_SUN_MAP).xy;
    vec2 turn = tw_pixel_turn(gl_FragCoord.xy + float(tw_view.jitter.x != 0.0) *
                                                    float(tw_frame.number % 8u) * 7.0);
    float slope = 1.5 * point.depth_per_texel / max(abs(n_dot_l), 0.15);
    float radius = max(tw_penumbra(point, slope, turn), 1.25);
    float lit = 0.0;
    for (int i = 0; i < TW_PCSS_FILTER_TAPS; i++) {
        vec2 offset = tw_disc_point(i, TW_PCSS_FILTER_TAPS, turn) * radius;
        float depth = point.depth - max(length(offset) - 1.0, 0.0) * slope;
        lit += tw_map_lit(TW_SUN_MAP, point.place + vec3(offset * texel, 0.0), depth);
    }
    return lit / float(TW_PCSS_FILTER_TAPS);
}

#else

float tw_filter_sun_map(TwSunPoint point, float n_dot_l) {
    TwTent tent = tw_tent(point.place.xy, tw_map_size(TW_SUN_MAP).xy);
    return TW_TENT_LIT(TW_SUN_MAP, tent, point.place.z, point.depth);
}

#endif

// The share of the sun that a point sees, from 0 to 1.
float tw_sun_shadow(vec3 position, vec3 normal) {
    float n_dot_l = dot(normal, tw_frame.sun.direction);
    TwSunPoint point = tw_locate_in_sun_map(position, normal * tw_shadow_lift(n_dot_l));
    if (point.inset < 0.0)
        return 1.0;
    return mix(1.0, tw_filter_sun_map(point, n_dot_l), min(point.inset / 8.0, 1.0));
}

#else

float tw_sun_shadow(vec3 position, vec3 normal) {
    return 1.0;
}

#endif

#if !defined(SHADOWS_NONE) && TW_HAS(shadow_atlas)

int tw_cube_face(vec3 direction) {
    vec3 size = abs(direction);
    if (size.x >= size.y && size.x >= size.z)
        return direction.x > 0.0 ? 0 : 1;
    if (size.y >= size.z)
        return direction.y > 0.0 ? 2 : 3;
    return direction.z > 0.0 ? 4 : 5;
}

// The share of a spot or point light that a point sees, from 0 to 1. `to_light` is a unit vector.
float tw_light_shadow(uint light, vec3 position, vec3 normal, vec3 to_light, float distance) {
    int first = tw_punctual.lights[light].shadow_tile;
    if (first < 0)
        return 1.0;
    vec2 size = tw_map_size(TW_TEXTURE(shadow_atlas)).xy;
    vec4 bounds = tw_shadow_atlas.tiles[first].bounds;
    float texel_angle = 2.0 / ((bounds.z - bounds.x) * size.x);
    vec3 lift = (normal * tw_shadow_lift(dot(normal, to_light)) + to_light) * texel_angle;
    position += lift * distance;

    // Every pixel walks all of the light's tiles and keeps its own, so that the loads are scalar.
    bool is_point = tw_punctual.lights[light].spot_scale == 0.0;
    int face = is_point ? tw_cube_face(lift - to_light) : 0;
    vec3 mapped = vec3(0.0);
    for (int i = 0; i < (is_point ? 6 : 1); i++) {
        vec4 clip = tw_shadow_atlas.tiles[first + i].matrix * vec4(position, 1.0);
        bounds = tw_shadow_atlas.tiles[first + i].bounds + vec4(2.0, 2.0, -2.0, -2.0) / size.xyxy;
        if (i == face)
            mapped = vec3(clamp(clip.xy / clip.w, bounds.xy, bounds.zw), clip.z / clip.w);
    }
    TwTent tent = tw_tent(mapped.xy, size);
    float depth = mapped.z - 2.0 / 65535.0;
    return TW_TENT_LIT(TW_TEXTURE(shadow_atlas), tent, 0.0, depth);
}

#else

float tw_light_shadow(uint light, vec3 position, vec3 normal, vec3 to_light, float distance) {
    return 1.0;
}

#endif

float tw_light_shadow(uint light, vec3 position, vec3 normal) {
    vec3 offset = tw_punctual.lights[light].position - position;
    return tw_light_shadow(light, position, normal, normalize(offset), length(offset));
}

#endif

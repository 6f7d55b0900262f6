// The one light loop. Which punctual lights it walks is settled at compile time:
//
//     LIGHTS is 0                    none
//     the pass reads `clusters`      those of the pixel's cluster
//     LIGHTS is 4 or 8               the draw's own, from its push constants
//     LIGHTS is not defined          every light of the scene
//
// Each way, a light's address is the same for a whole subgroup, so its data stays in scalar
// registers. The exception is clusters on a platform without subgroup operations.
#ifndef TW_LIGHTS_GLSL
#define TW_LIGHTS_GLSL

#include <tw/brdf.glsl>
#include <tw/clusters.glsl>
#include <tw/shadows.glsl>
#include <tw/view.glsl>

// The sun's reflected light, pre-exposed.
TwHalf3 tw_sun_light(TwShading shading) {
    float n_dot_l = dot(shading.normal, tw_frame.sun.direction);
    float v_dot_l = dot(shading.to_eye, tw_frame.sun.direction);
    float strength = 0.0;
    if (n_dot_l > 0.0 || shading.translucency > tw_half(0.0))
        strength = tw_frame.exposure * tw_sun_shadow(shading.position, shading.normal);
    return tw_reflectance(shading, n_dot_l, v_dot_l) * tw_half_light(tw_frame.sun.color * strength);
}

// How one punctual light arrives. This part keeps 32 bits, since a 16-bit squared distance
// overflows at 256 metres.
struct TwIncidence {
    float n_dot_l, v_dot_l;
    float strength; // takes the light's colour to pre-exposed illuminance
};

TwIncidence tw_incidence(TwShading shading, uint light) {
    vec3 offset = tw_punctual.lights[light].position - shading.position;
    float distance_squared = max(dot(offset, offset), 1e-4);
    float inverse_distance = inversesqrt(distance_squared);

    float reach = distance_squared * tw_punctual.lights[light].inverse_range_squared;
    float window = clamp(1.0 - reach * reach, 0.0, 1.0);
    float off_axis = -dot(tw_punctual.lights[light].direction, offset) * inverse_distance;
    float cone = clamp(off_axis * tw_punctual.lights[light].spot_scale +
                           tw_punctual.lights[light].spot_offset, 0.0, 1.0);
    float falloff = window * cone * inverse_distance;

    TwIncidence incidence;
    incidence.n_dot_l = dot(shading.normal, offset) * inverse_distance;
    incidence.v_dot_l = dot(shading.to_eye, offset) * inverse_distance;
    incidence.strength = falloff * falloff * tw_frame.exposure;
    if (falloff > 0.0)
        incidence.strength *= tw_light_shadow(light, shading.position, shading.normal);
    return incidence;
}

// One punctual light's reflected light, pre-exposed.
TwHalf3 tw_one_light(TwShading shading, uint light) {
    TwIncidence incidence = tw_incidence(shading, light);
    return tw_reflectance(shading, incidence.n_dot_l, incidence.v_dot_l) *
           tw_half_light(tw_punctual.lights[light].color * incidence.strength);
}

#if defined(LIGHTS)
#define TW_DRAW_LIGHTS LIGHTS
#else
#define TW_DRAW_LIGHTS (-1)
#endif

#if TW_DRAW_LIGHTS == 0

TwHalf3 tw_punctual_light(TwShading shading) {
    return tw_half3(0.0);
}

#elif TW_HAS(clusters)

#if TW_SUBGROUPS
#extension GL_KHR_shader_subgroup_arithmetic : require
#endif

TW_BUFFER(clusters) {
    uvec4 tw_cluster_lights[];
};

TwHalf3 tw_punctual_light(TwShading shading) {
    uint cluster = tw_cluster_at(tw_screen_uv(shading.position), tw_view_depth(shading.position));
    uvec4 masks = tw_cluster_lights[cluster];
#if TW_SUBGROUPS
    // A neighbour's light that doesn't reach this pixel adds exactly zero.
    masks = subgroupOr(masks);
#endif
    TwHalf3 sum = tw_half3(0.0);
    for (uint first = 0u; first < tw_frame.light_count; first += 32u) {
        for (uint mask = masks.x; mask != 0u; mask &= mask - 1u)
            sum += tw_one_light(shading, first + uint(findLSB(mask)));
        masks = masks.yzwx;
    }
    return sum;
}

#elif TW_DRAW_LIGHTS > 0

#include <tw/scene_draw.glsl>

// Slots past the draw's count repeat its first light, whose address is surely valid.
uint tw_draw_light(const uint slot) {
    return slot < tw_draw.light_count ? tw_draw.light_ids[slot] : tw_draw.light_ids[0];
}

TwIncidence tw_draw_incidence(TwShading shading, const uint slot) {
    if (slot < tw_draw.light_count)
        return tw_incidence(shading, tw_draw.light_ids[slot]);
    return TwIncidence(0.0, 0.0, 0.0);
}

// The draw's lights `first` to `first + 3`, one in each lane of the vectors.
TwHalf3 tw_four_lights(TwShading shading, const uint first) {
    if (first >= tw_draw.light_count)
        return tw_half3(0.0);
    TwIncidence x = tw_draw_incidence(shading, first), y = tw_draw_incidence(shading, first + 1u);
    TwIncidence z = tw_draw_incidence(shading, first + 2u);
    TwIncidence w = tw_draw_incidence(shading, first + 3u);
    TwLobes lobes = tw_brdf(shading, vec4(x.n_dot_l, y.n_dot_l, z.n_dot_l, w.n_dot_l),
                            vec4(x.v_dot_l, y.v_dot_l, z.v_dot_l, w.v_dot_l));
    mat3x4 channels =
        transpose(mat4x3(tw_punctual.lights[tw_draw_light(first)].color * x.strength,
                         tw_punctual.lights[tw_draw_light(first + 1u)].color * y.strength,
                         tw_punctual.lights[tw_draw_light(first + 2u)].color * z.strength,
                         tw_punctual.lights[tw_draw_light(first + 3u)].color * w.strength));
    return tw_half3(dot(tw_reflectance(shading, lobes, 0), tw_half_light(channels[0])),
                    dot(tw_reflectance(shading, lobes, 1), tw_half_light(channels[1])),
                    dot(tw_reflectance(shading, lobes, 2), tw_half_light(channels[2])));
}

TwHalf3 tw_punctual_light(TwShading shading) {
    TwHalf3 sum = tw_four_lights(shading, 0u);
#if TW_DRAW_LIGHTS > 4
    sum += tw_four_lights(shading, 4u);
#endif
    return sum;
}

#else

TwHalf3 tw_punctual_light(TwShading shading) {
    TwHalf3 sum = tw_half3(0.0);
    for (uint light = 0u; light < tw_frame.light_count; light++)
        sum += tw_one_light(shading, light);
    return sum;
}

#endif

#endif

// The one light loop. Which punctual lights it walks is settled at compile time:
//
//     TW_OWN_LIGHTS is defined       the shader's own: it defines tw_add_punctual_light
//     LIGHTS is 0                    none
//     the pass reads `clusters`      those of the pixel's cluster
//     LIGHTS is 1 to 8               the draw's own, from its push constants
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

// The sun's shadow, which is not looked up where the surface faces away.
float tw_sun_visibility(vec3 position, vec3 normal, float translucency) {
    if (dot(normal, tw_frame.sun.direction) <= 0.0 && translucency <= 0.0)
        return 0.0;
    return tw_sun_shadow(position, normal);
}

// The sun's reflected light, pre-exposed.
TwHalf3 tw_sun_light(TwShading shading, float visibility) {
    float n_dot_l = dot(shading.normal, tw_frame.sun.direction);
    float v_dot_l = dot(shading.to_eye, tw_frame.sun.direction);
    return tw_reflectance(shading, n_dot_l, v_dot_l) *
           tw_half_light(tw_frame.sun.color * (tw_frame.exposure * visibility));
}

TwHalf3 tw_sun_light(TwShading shading) {
    return tw_sun_light(
        shading, tw_sun_visibility(shading.position, shading.normal, float(shading.translucency)));
}

// How one punctual light arrives. This part keeps 32 bits, since a 16-bit squared distance
// overflows at 256 metres.
struct TwIncidence {
    float n_dot_l, v_dot_l;
    float strength; // takes the light's colour to pre-exposed illuminance
};

// Unshadowed.
TwIncidence tw_incidence(TwShading shading, TwLight light) {
    vec3 offset = light.position - shading.position;
    float distance_squared = max(dot(offset, offset), 1e-4);
    float inverse_distance = inversesqrt(distance_squared);

    float reach = distance_squared * light.inverse_range_squared;
    float window = clamp(1.0 - reach * reach, 0.0, 1.0);
    float off_axis = -dot(light.direction, offset) * inverse_distance;
    float cone = clamp(off_axis * light.spot_scale + light.spot_offset, 0.0, 1.0);
    float falloff = window * cone * inverse_distance;

    TwIncidence incidence;
    incidence.n_dot_l = dot(shading.normal, offset) * inverse_distance;
    incidence.v_dot_l = dot(shading.to_eye, offset) * inverse_distance;
    incidence.strength = falloff * falloff * (tw_frame.exposure * shading.transmittance);
    return incidence;
}

// Of the scene's light with this index, with its shadow.
TwIncidence tw_incidence(TwShading shading, uint light) {
    TwIncidence incidence = tw_incidence(shading, tw_punctual.lights[light]);
    if (incidence.strength > 0.0)
        incidence.strength *= tw_light_shadow(light, shading.position, shading.normal);
    return incidence;
}

// One punctual light's reflected light, pre-exposed.
TwHalf3 tw_one_light(TwShading shading, TwIncidence incidence, vec3 color) {
    return tw_reflectance(shading, incidence.n_dot_l, incidence.v_dot_l) *
           tw_half_light(color * incidence.strength);
}

TwHalf3 tw_one_light(TwShading shading, uint light) {
    return tw_one_light(shading, tw_incidence(shading, light), tw_punctual.lights[light].color);
}

#if defined(LIGHTS)
#define TW_DRAW_LIGHTS LIGHTS
#else
#define TW_DRAW_LIGHTS (-1)
#endif

#if TW_DRAW_LIGHTS > 8
#error "a draw has at most 8 lights: for more, use <tw/clusters.yaml>"
#endif

// Vectors fill the paired lanes of 16-bit units. In 32 bits a GPU works through them one at a time
// anyway, and holding four lights' terms at once only costs registers.
#ifndef TW_LIGHT_LANES
#if TW_HALF
#define TW_LIGHT_LANES 4
#else
#define TW_LIGHT_LANES 1
#endif
#endif

// Each form of this adds the punctual lights' reflected light, pre-exposed, to `sum`.
#if defined(TW_OWN_LIGHTS)

TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum);

#elif TW_DRAW_LIGHTS == 0

TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    return sum;
}

#elif TW_HAS(clusters)

#if TW_SUBGROUPS
#extension GL_KHR_shader_subgroup_arithmetic : require
#endif

TW_BUFFER(clusters) {
    uvec4 tw_cluster_lights[];
};

TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    uint cluster = tw_cluster_at(tw_screen_uv(shading.position), tw_view_depth(shading.position));
    uvec4 masks = tw_cluster_lights[cluster];
#if TW_SUBGROUPS
    // A neighbour's light that doesn't reach this pixel adds exactly zero.
    masks = subgroupOr(masks);
#endif
    for (uint first = 0u; first < tw_frame.light_count; first += 32u) {
        for (uint mask = masks.x; mask != 0u; mask &= mask - 1u)
            sum += tw_one_light(shading, first + uint(findLSB(mask)));
        masks = masks.yzwx;
    }
    return sum;
}

#elif TW_DRAW_LIGHTS > 0

#include <tw/scene_draw.glsl>

#if TW_LIGHT_LANES == 4

// Slots past the draw's count repeat its first light, whose address is surely valid.
vec3 tw_draw_color(const uint slot) {
    uint light = slot < tw_draw.light_count ? tw_draw.light_ids[slot] : tw_draw.light_ids[0];
    return tw_punctual.lights[light].color;
}

TwIncidence tw_draw_incidence(TwShading shading, const uint slot) {
    if (slot < uint(TW_DRAW_LIGHTS) && slot < tw_draw.light_count)
        return tw_incidence(shading, tw_draw.light_ids[slot]);
    return TwIncidence(0.0, 0.0, 0.0);
}

// The draw's lights `first` to `first + 3`, one in each lane of the vectors.
TwHalf3 tw_four_lights(TwShading shading, const uint first) {
    TwIncidence x = tw_draw_incidence(shading, first), y = tw_draw_incidence(shading, first + 1u);
    TwIncidence z = tw_draw_incidence(shading, first + 2u);
    TwIncidence w = tw_draw_incidence(shading, first + 3u);
    TwLobes lobes = tw_brdf(shading, vec4(x.n_dot_l, y.n_dot_l, z.n_dot_l, w.n_dot_l),
                            vec4(x.v_dot_l, y.v_dot_l, z.v_dot_l, w.v_dot_l));
    vec4 strength = vec4(x.strength, y.strength, z.strength, w.strength);
    mat3x4 colors = transpose(mat4x3(tw_draw_color(first), tw_draw_color(first + 1u),
                                     tw_draw_color(first + 2u), tw_draw_color(first + 3u)));
    return tw_half3(dot(tw_reflectance(shading, lobes, 0), tw_half_light(colors[0] * strength)),
                    dot(tw_reflectance(shading, lobes, 1), tw_half_light(colors[1] * strength)),
                    dot(tw_reflectance(shading, lobes, 2), tw_half_light(colors[2] * strength)));
}

TwHalf3 tw_add_four_lights(TwShading shading, TwHalf3 sum, const uint first) {
    if (first < tw_draw.light_count)
        sum += tw_four_lights(shading, first);
    return sum;
}

#else

TwHalf3 tw_add_draw_light(TwShading shading, TwHalf3 sum, const uint slot) {
    if (slot < uint(TW_DRAW_LIGHTS) && slot < tw_draw.light_count)
        sum += tw_one_light(shading, tw_draw.light_ids[slot]);
    return sum;
}

TwHalf3 tw_add_four_lights(TwShading shading, TwHalf3 sum, const uint first) {
    sum = tw_add_draw_light(shading, sum, first);
    sum = tw_add_draw_light(shading, sum, first + 1u);
    sum = tw_add_draw_light(shading, sum, first + 2u);
    return tw_add_draw_light(shading, sum, first + 3u);
}

#endif

// Written out, so that a material has fixed offsets without listing anything under `unroll`.
TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    sum = tw_add_four_lights(shading, sum, 0u);
#if TW_DRAW_LIGHTS > 4
    sum = tw_add_four_lights(shading, sum, 4u);
#endif
    return sum;
}

#else

TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    for (uint light = 0u; light < tw_frame.light_count; light++)
        sum += tw_one_light(shading, light);
    return sum;
}

#endif

#endif

// The one light loop. Which punctual lights it walks is settled at compile time:
//
//     TW_OWN_LIGHTS is defined       the shader's own: it defines tw_add_punctual_light
//     LIGHTS is 0                    none
//     the pass reads `clusters`      those of the pixel's cluster
//     LIGHTS is 1 to 8               the draw's own, from its push constants
//     LIGHTS is not defined          every light of the scene
//
// `scripts/bench registers` shows what each form takes on each GPU.
#ifndef TW_LIGHTS_GLSL
#define TW_LIGHTS_GLSL

#include <tw/clusters.glsl>
#include <tw/light.glsl>
#include <tw/view.glsl>

#if defined(LIGHTS)
#define TW_DRAW_LIGHTS LIGHTS
#else
#define TW_DRAW_LIGHTS (-1)
#endif

#if TW_DRAW_LIGHTS > 8
#error "a draw has at most 8 lights: for more, use <tw/clusters.yaml>"
#endif

// Four lights at a time save registers on no GPU that we measure, and cost them on most.
#ifndef TW_LIGHT_LANES
#define TW_LIGHT_LANES 1
#endif

// A subgroup's pixels can walk the union of their clusters' lights together. That pays only where
// a light is then loaded once for them all.
#ifndef TW_SHARED_CLUSTERS
#define TW_SHARED_CLUSTERS TW_SCALAR_LOADS
#endif

// Each form of this adds the punctual lights' reflected light, pre-exposed, to `sum`.
#if defined(TW_OWN_LIGHTS)

TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum);

#elif TW_DRAW_LIGHTS == 0

TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    return sum;
}

#elif TW_HAS(clusters)

TW_BUFFER(clusters) {
    uvec4 tw_cluster_lights[];
};

uint tw_cluster_of(vec3 position) {
    return tw_cluster_at(tw_screen_uv(position), tw_view_depth(position));
}

#if TW_SHARED_CLUSTERS && TW_SUBGROUPS

#extension GL_KHR_shader_subgroup_arithmetic : require

TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    // A neighbour's light that doesn't reach this pixel adds exactly zero.
    uvec4 masks = subgroupOr(tw_cluster_lights[tw_cluster_of(shading.position)]);
    for (uint first = 0u; first < tw_frame.light_count; first += 32u) {
        for (uint mask = masks.x; mask != 0u; mask &= mask - 1u)
            sum = tw_add_light(shading, sum, first + uint(findLSB(mask)));
        masks = masks.yzwx;
    }
    return sum;
}

#else

// The loop holds two registers: one word of the mask, and `place`, which has the cluster above its
// lowest byte and that word's first light in it.
TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    uint place = tw_cluster_of(shading.position) << 8;
    for (; (place & 255u) < tw_frame.light_count; place += 32u) {
        uint mask = tw_cluster_lights[place >> 8][(place >> 5) & 3u];
        for (; mask != 0u; mask &= mask - 1u)
            sum = tw_add_light(shading, sum, (place + uint(findLSB(mask))) & 255u);
    }
    return sum;
}

#endif

#elif TW_DRAW_LIGHTS > 0 && TW_LIGHT_LANES == 4

#include <tw/scene_draw.glsl>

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

TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    if (tw_draw.light_count > 0u)
        sum += tw_four_lights(shading, 0u);
    if (TW_DRAW_LIGHTS > 4 && tw_draw.light_count > 4u)
        sum += tw_four_lights(shading, 4u);
    return sum;
}

#elif TW_DRAW_LIGHTS > 0

#extension GL_EXT_control_flow_attributes : require

#include <tw/scene_draw.glsl>

// Unrolled, Turnip loads all the lights once before the draw's first pixel. On the Adreno 640 that
// code takes more registers than the rest, and every pixel is charged for them.
TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    [[dont_unroll]] for (uint slot = 0u; slot < min(tw_draw.light_count, TW_DRAW_LIGHTS); slot++)
        sum = tw_add_light(shading, sum, tw_draw.light_ids[slot]);
    return sum;
}

#else

TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    for (uint light = 0u; light < tw_frame.light_count; light++)
        sum = tw_add_light(shading, sum, light);
    return sum;
}

#endif

#endif

// The lighting under every material: fill a TwSurface, and call tw_shade. For fragment stages.
//
// Light is pre-exposed: multiplied by the frame's exposure before it meets 16 bits or an
// attachment.
#ifndef TW_LIGHTING_GLSL
#define TW_LIGHTING_GLSL

#include <tw/lights.glsl>

#include <tw/fog.glsl>
#include <tw/indirect.glsl>

// The values of TW_DEBUG_VIEW.
#define TW_SHOW_BASE_COLOR 1
#define TW_SHOW_NORMAL 2
#define TW_SHOW_ROUGHNESS 3
#define TW_SHOW_METALLIC 4
#define TW_SHOW_OCCLUSION 5
#define TW_SHOW_SHADOW 6
#define TW_SHOW_SUN 7
#define TW_SHOW_PUNCTUAL 8
#define TW_SHOW_AMBIENT 9

// What the environment probe shows in the surface's mirror direction, pre-exposed.
vec3 tw_probe(TwShading shading) {
    // Without this branch AMD's compiler spends registers, and so waves, to hide the one read.
    if (tw_frame.environment_mips < 1.0)
        return vec3(0.0);
    // A rough lobe leans from the mirror direction toward the normal.
    float alpha = float(shading.alpha);
    vec3 direction = mix(reflect(-shading.to_eye, shading.normal), shading.normal, alpha * alpha);
    float mip = sqrt(alpha) * (tw_frame.environment_mips - 1.0);
    return textureLod(tw_environment, direction, mip).rgb;
}

// The spherical-harmonic light that the surface reflects, pre-exposed.
TwHalf3 tw_diffuse_ambient(TwShading shading, float occlusion) {
    return shading.diffuse * tw_half_light(tw_irradiance(shading.normal) * occlusion);
}

// The share of `reflection` that the surface mirrors.
TwHalf3 tw_specular_ambient(TwShading shading, vec3 reflection, float occlusion) {
    return tw_environment_reflectance(shading) * tw_half_light(reflection * occlusion);
}

#if TW_INDIRECT_LIGHT
// Both, under global illumination. Where less light arrives than under the open sky, less of the
// sky is mirrored too, or it would shine on the floors of closed rooms.
TwHalf3 tw_indirect_ambient(TwShading shading, vec4 reflection, float occlusion) {
    vec3 light = tw_indirect_light(shading.position, shading.normal, shading.to_eye);
    float open = dot(light, vec3(1.0)) / max(dot(tw_irradiance(shading.normal), vec3(1.0)), 1e-9);
    vec3 mirrored = mix(tw_probe(shading) * min(open, 1.0), reflection.rgb, reflection.a);
    return shading.diffuse * tw_half_light(light * occlusion) +
           tw_specular_ambient(shading, mirrored, occlusion);
}
#endif

// Adds both to `sum`. All are pre-exposed.
TwHalf3 tw_add_ambient_light(TwShading shading, TwHalf3 sum, vec3 reflection, float occlusion) {
    sum += tw_diffuse_ambient(shading, occlusion);
    return min(sum + tw_specular_ambient(shading, reflection, occlusion), tw_half(TW_MAX_LIGHT));
}

// The surface's own, times the screen's if the pass samples `occlusion`.
float tw_occlusion(TwSurface surface) {
#if TW_HAS(occlusion)
    vec2 uv = tw_screen_uv(surface.position);
    return surface.occlusion * textureLod(TW_TEXTURE(occlusion), uv, 0.0).r;
#else
    return surface.occlusion;
#endif
}

#ifdef TW_DEBUG_VIEW
vec3 tw_debug_view(TwSurface surface, TwShading shading) {
    switch (TW_DEBUG_VIEW) {
    case TW_SHOW_BASE_COLOR:
        return surface.base_color;
    case TW_SHOW_NORMAL:
        return surface.normal * 0.5 + 0.5;
    case TW_SHOW_ROUGHNESS:
        return vec3(surface.roughness);
    case TW_SHOW_METALLIC:
        return vec3(surface.metallic);
    case TW_SHOW_OCCLUSION:
        return vec3(tw_occlusion(surface));
    case TW_SHOW_SHADOW:
        return vec3(tw_sun_shadow(surface.position, surface.normal));
    case TW_SHOW_SUN:
        return vec3(tw_sun_light(shading));
    case TW_SHOW_PUNCTUAL:
        return vec3(tw_add_punctual_light(shading, tw_half3(0.0)));
    case TW_SHOW_AMBIENT:
#if TW_INDIRECT_LIGHT
        return vec3(tw_indirect_ambient(shading, vec4(0.0), 1.0));
#else
        return vec3(tw_add_ambient_light(shading, tw_half3(0.0), tw_probe(shading), 1.0));
#endif
    }
    return vec3(1.0, 0.0, 1.0);
}
#endif

// `reflection` replaces the probe by the share in its alpha, as a planar reflection would.
//
// The order saves registers. Emission and ambient light are folded into one sum before the light
// loop. The sun's shadow and the fog come last, when little but the position is still needed.
vec3 tw_light_surface(TwSurface surface, vec4 reflection, const bool in_fog) {
    float occlusion = tw_occlusion(surface);
    TwShading shading = tw_shading(surface, tw_to_eye(surface.position));
#ifdef TW_DEBUG_VIEW
    return min(tw_debug_view(surface, shading), TW_MAX_LIGHT);
#else
    TwHalf3 sum = tw_half_light(surface.emission * tw_frame.exposure);
    // The branch also keeps compilers from mixing this with the material's texture reads.
    if (occlusion > 0.0) {
#if TW_INDIRECT_LIGHT
        sum += tw_indirect_ambient(shading, reflection, occlusion);
#else
        sum += tw_diffuse_ambient(shading, occlusion);
        vec3 mirrored = mix(tw_probe(shading), reflection.rgb, reflection.a);
        sum += tw_specular_ambient(shading, mirrored, occlusion);
#endif
    }
#if TW_LIGHT_LANES == 4 // four lights' terms need the registers of the directions
    sum = tw_add_punctual_light(shading, tw_add_sun_light(shading, sum));
#else
    sum = tw_add_sun_light(shading, tw_add_punctual_light(shading, sum));
#endif
    // No term is negative or NaN, so a sum that overflowed comes back here.
    vec3 light = vec3(min(sum, tw_half(TW_MAX_LIGHT)));
    return in_fog ? min(tw_fog(light, surface.position), TW_MAX_LIGHT) : light;
#endif
}

// The pre-exposed light that leaves the surface toward the eye, before fog.
vec3 tw_light_surface(TwSurface surface, vec4 reflection) {
    return tw_light_surface(surface, reflection, false);
}

// The pre-exposed light that reaches the eye from the surface.
vec3 tw_shade(TwSurface surface, vec4 reflection) {
    return tw_light_surface(surface, reflection, true);
}

vec3 tw_shade(TwSurface surface) {
    return tw_shade(surface, vec4(0.0));
}

// For `blend: premultiplied`. Alpha thins the surface's own colour but not its reflections, and
// rises toward grazing angles, as glass does.
vec4 tw_shade_glass(TwSurface surface) {
    TwShading shading = tw_shading(surface, tw_to_eye(surface.position));
    float alpha = mix(surface.alpha, 1.0, float(tw_environment_reflectance(shading).g));
    surface.base_color *= mix(surface.alpha, 1.0, surface.metallic);
    vec3 fog = tw_fog(vec3(0.0), surface.position);
    return vec4(tw_shade(surface) - fog * (1.0 - alpha), alpha);
}

#endif

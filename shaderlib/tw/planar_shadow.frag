#version 450
// The share of the ground's light that is left without one source: see <tw/planar_shadows.yaml>.
// So a shadow fades with its light, and takes the colour of the others.

#include <tw/material.glsl>

#include <tw/adjustments.glsl>

void main() {
    TwSurface ground = tw_surface(tw_position, vec3(0.0, 1.0, 0.0));
    TwShading shading = tw_shading(ground, tw_to_eye(tw_position));
#if LIGHT < 0
    vec3 lost = vec3(tw_sun_light(shading));
#else
    vec3 lost = LIGHT < tw_frame.light_count ? vec3(tw_one_light(shading, LIGHT)) : vec3(0.0);
#endif
    vec3 whole = max(tw_light_surface(ground, vec4(0.0)), max(lost, 1e-6));
    float darken = tw_adjusted(TW_PLANAR_SHADOWS_DARKEN, DARKEN);
    tw_out_color = vec4((1.0 - lost / whole) * (1.0 - darken * lost.g / whole.g), 1.0);
}

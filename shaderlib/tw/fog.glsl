// Fog that thins out exponentially with height.
#ifndef TW_FOG_GLSL
#define TW_FOG_GLSL

#include <tw/scene.glsl>

// The share of a point's light that reaches the eye.
float tw_fog_transmittance(vec3 position) {
    vec3 ray = position - tw_view.position;
    // The mean density along the ray, from its lower end so that nothing overflows.
    float lowest = min(position.y, tw_view.position.y) * tw_frame.fog_falloff;
    float rise = max(abs(ray.y * tw_frame.fog_falloff), 1e-3);
    float density = tw_frame.fog_density * exp(min(-lowest, 30.0)) * (1.0 - exp(-rise)) / rise;
    return exp(-density * length(ray));
}

// Takes and gives pre-exposed light.
vec3 tw_fog(vec3 light, vec3 position) {
    return mix(tw_frame.fog_color * tw_frame.exposure, light, tw_fog_transmittance(position));
}

#endif

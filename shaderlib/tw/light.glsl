// The light that a surface reflects from one source: the sun, or a punctual light.
// <tw/lights.glsl> walks the punctual ones.
#ifndef TW_LIGHT_GLSL
#define TW_LIGHT_GLSL

#include <tw/brdf.glsl>
#include <tw/shadows.glsl>

// The BRDF times the cosine, for a unit vector toward a light.
TwHalf3 tw_reflectance(TwShading shading, vec3 to_light) {
    float n_dot_l = dot(shading.normal, to_light);
    // Worked out afresh for each light, this takes no register between them.
    shading.n_dot_v = dot(shading.normal, shading.to_eye + to_light) - n_dot_l;
    return tw_reflectance(shading, n_dot_l, dot(shading.to_eye, to_light));
}

bool tw_takes_sunlight(vec3 normal, float translucency) {
#ifdef TW_PREINTEGRATED
    return true;
#endif
    return dot(normal, tw_frame.sun.direction) > 0.0 || translucency > 0.0;
}

// The sun's shadow, which is not looked up where the surface faces away.
float tw_sun_visibility(vec3 position, vec3 normal, float translucency) {
    return tw_takes_sunlight(normal, translucency) ? tw_sun_shadow(position, normal) : 0.0;
}

// Pre-exposed.
TwHalf3 tw_sun_illuminance(float visibility) {
    return tw_half_light(tw_frame.sun.color * (tw_frame.exposure * visibility));
}

// The sun's reflected light, pre-exposed.
TwHalf3 tw_sun_light(TwShading shading, float visibility) {
    return tw_reflectance(shading, tw_frame.sun.direction) * tw_sun_illuminance(visibility);
}

// The shadow's taps come after the BRDF, when most of `shading` has left the registers.
TwHalf3 tw_add_sun_light(TwShading shading, TwHalf3 sum) {
    if (tw_takes_sunlight(shading.normal, float(shading.translucency))) {
        TwHalf3 reflectance = tw_reflectance(shading, tw_frame.sun.direction);
        sum += reflectance * tw_sun_illuminance(tw_sun_shadow(shading.position, shading.normal));
    }
    return sum;
}

TwHalf3 tw_sun_light(TwShading shading) {
    return tw_add_sun_light(shading, tw_half3(0.0));
}

// From a point to a punctual light. This part keeps 32 bits, since a 16-bit squared distance
// overflows at 256 metres.
struct TwLightRay {
    vec3 direction; // unit
    float distance;
    float falloff; // its square takes the light's intensity to illuminance
};

TwLightRay tw_light_ray(vec3 offset, float inverse_range_squared) {
    float distance_squared = max(dot(offset, offset), 1e-4);
    float inverse_distance = inversesqrt(distance_squared);
    float reach = distance_squared * inverse_range_squared;
    float window = clamp(1.0 - reach * reach, 0.0, 1.0);
    return TwLightRay(offset * inverse_distance, distance_squared * inverse_distance,
                      window * inverse_distance);
}

// A factor for the ray's falloff.
float tw_spot_cone(TwLightRay ray, vec3 axis, float scale, float offset) {
    return clamp(offset - dot(axis, ray.direction) * scale, 0.0, 1.0);
}

// Takes the light's colour to pre-exposed illuminance.
float tw_light_strength(TwShading shading, TwLightRay ray) {
    return ray.falloff * ray.falloff * (tw_frame.exposure * shading.transmittance);
}

// Adds the reflected light of the scene's light with this index, shadowed and pre-exposed.
//
// Each step loads only its own fields, and only if the light gets that far. On a GPU with no scalar
// registers, loading the whole light at once would take twelve of the pixel's own.
TwHalf3 tw_add_light(TwShading shading, TwHalf3 sum, uint light) {
    TwLightRay ray = tw_light_ray(tw_punctual.lights[light].position - shading.position,
                                  tw_punctual.lights[light].inverse_range_squared);
    if (ray.falloff > 0.0) {
        ray.falloff *= tw_spot_cone(ray, tw_punctual.lights[light].direction,
                                    tw_punctual.lights[light].spot_scale,
                                    tw_punctual.lights[light].spot_offset);
        if (ray.falloff > 0.0) {
            float strength = tw_light_strength(shading, ray);
            strength *= tw_light_shadow(light, shading.position, shading.normal, ray.direction,
                                        ray.distance);
            TwHalf3 illuminance = tw_half_light(tw_punctual.lights[light].color * strength);
            sum += tw_reflectance(shading, ray.direction) * illuminance;
        }
    }
    return sum;
}

// That light's alone.
TwHalf3 tw_one_light(TwShading shading, uint light) {
    return tw_add_light(shading, tw_half3(0.0), light);
}

// How a punctual light arrives, for lights that are kept elsewhere or shaded several at a time.
struct TwIncidence {
    float n_dot_l, v_dot_l;
    float strength; // takes the light's colour to pre-exposed illuminance
};

// Unshadowed.
TwIncidence tw_incidence(TwShading shading, TwLight light) {
    TwLightRay ray = tw_light_ray(light.position - shading.position, light.inverse_range_squared);
    ray.falloff *= tw_spot_cone(ray, light.direction, light.spot_scale, light.spot_offset);
    return TwIncidence(dot(shading.normal, ray.direction), dot(shading.to_eye, ray.direction),
                       tw_light_strength(shading, ray));
}

// Of the scene's light with this index, with its shadow.
TwIncidence tw_incidence(TwShading shading, uint light) {
    TwIncidence incidence = tw_incidence(shading, tw_punctual.lights[light]);
    if (incidence.strength > 0.0)
        incidence.strength *= tw_light_shadow(light, shading.position, shading.normal);
    return incidence;
}

// The reflected light, pre-exposed.
TwHalf3 tw_one_light(TwShading shading, TwIncidence incidence, vec3 color) {
    return tw_reflectance(shading, incidence.n_dot_l, incidence.v_dot_l) *
           tw_half_light(color * incidence.strength);
}

#endif

// A sky from the scene's three sky colours, its sun and its fog, with a layer of cloud.
#ifndef TW_SKY_GLSL
#define TW_SKY_GLSL

#include <tw/precision.glsl>

#include <tw/adjustments.glsl>
#include <tw/fog.glsl>
#include <tw/noise.glsl>

// The share of the sky under cloud, and how bright the stars are once exposed.
#ifndef TW_CLOUDS
#define TW_CLOUDS 0.4
#endif
#ifndef TW_STARS
#define TW_STARS 0.0
#endif
// 1 draws the sun's disc as a full moon's.
#ifndef TW_MOON
#define TW_MOON 0
#endif

vec3 tw_sky_gradient(float height) {
    if (height < 0.0)
        return mix(tw_frame.sky_horizon.rgb, tw_frame.sky_ground.rgb, min(-4.0 * height, 1.0));
    return mix(tw_frame.sky_zenith.rgb, tw_frame.sky_horizon.rgb, exp2(-7.0 * height));
}

// The sun's disc and the glow around it, as a factor of its illuminance.
float tw_sky_sun(vec3 ray) {
    float angle = distance(ray, tw_frame.sun.direction);
    float radius = max(tw_frame.sun.angular_radius, 0.005);
    float disc = 1.0 - smoothstep(0.85 * radius, radius, angle);
    if (bool(TW_MOON) && disc > 0.0) {
        // Dim enough for its seas to survive tonemapping.
        vec3 offset = (ray - tw_frame.sun.direction) / radius;
        float land = tw_fractal_noise(2.2 * (offset.xy + offset.z) + 5.0, 4);
        disc *= mix(0.09, 0.32, smoothstep(0.3, 0.75, land));
    }
    return 12.0 * disc + 0.25 * exp2(-24.0 * angle) + 0.08 * exp2(-4.0 * angle);
}

// At most one star in each cell of a grid over the upper half of an octahedron.
float tw_sky_stars(vec3 ray) {
    const float cells = 120.0, radius = 0.0012;
    ivec2 cell = ivec2(floor(cells * ray.xz / dot(abs(ray), vec3(1.0))));
    vec2 spot = (vec2(cell) + 0.3 + 0.4 * vec2(tw_hash(cell + 1000), tw_hash(cell + 2000))) / cells;
    vec3 star = normalize(vec3(spot.x, 1.0 - abs(spot.x) - abs(spot.y), spot.y));
    float brightness = pow(tw_hash(cell), 40.0) * smoothstep(0.0, 0.2, ray.y);
    return brightness * (1.0 - smoothstep(0.0, radius, distance(ray, star)));
}

// The clouds' radiance, and how much they hide.
vec4 tw_sky_clouds(vec3 ray) {
    vec2 point = 2.2 * ray.xz / (max(ray.y, 0.0) + 0.12) + 0.02 * tw_frame.time;
    float threshold = mix(0.75, 0.25, tw_adjusted(TW_SKY_CLOUDS, TW_CLOUDS));
    float thickness = tw_fractal_noise(point, 5) - threshold;
    float toward_sun = tw_fractal_noise(point + 0.2 * tw_frame.sun.direction.xz, 3) - threshold;
    float lit = clamp(0.6 + 3.0 * (thickness - toward_sun) - 1.2 * thickness, 0.1, 1.0);
    vec3 ambient = mix(tw_frame.sky_zenith.rgb, tw_frame.sky_horizon.rgb, 0.6);
    return vec4(0.8 * ambient + tw_frame.sun.color * (0.2 * lit),
                smoothstep(0.0, 0.25, thickness) * smoothstep(0.0, 0.12, ray.y));
}

// The pre-exposed light that comes from a unit direction.
vec3 tw_sky(vec3 ray) {
    vec3 radiance = tw_sky_gradient(ray.y) + tw_frame.sun.color * tw_sky_sun(ray);
    float stars = tw_adjusted(TW_SKY_STARS, TW_STARS);
    if (stars > 0.0) {
        float darkness = 1.0 - smoothstep(0.1, 0.3, radiance.b * tw_frame.exposure);
        radiance += stars * darkness * tw_sky_stars(ray) / tw_frame.exposure;
    }
    if (tw_adjusted(TW_SKY_CLOUDS, TW_CLOUDS) > 0.0) {
        vec4 clouds = tw_sky_clouds(ray);
        radiance = mix(radiance, clouds.rgb, clouds.a);
    }
    // The horizon is as foggy as the farthest ground, so the two meet without a seam. The fog
    // clears overhead even where it has no falloff.
    float clear = tw_fog_transmittance(tw_view.position + ray * min(tw_view.far, 1e4));
    clear = mix(clear, 1.0, smoothstep(0.0, 0.2, ray.y));
    return min(mix(tw_frame.fog_color, radiance, clear) * tw_frame.exposure, TW_MAX_LIGHT);
}

#endif

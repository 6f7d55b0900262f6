#version 450
// Shades the water: see <tw/water.yaml>.

#include <tw/lighting.glsl>

#include <tw/cells.glsl>
#include <tw/adjustments.glsl>
#include <tw/filters.glsl>
#include <tw/waves.glsl>

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 at_rest;
layout(location = 0) out vec4 color;

// The share of the pixel that foam covers. Thin foam is lace along the borders of cells.
float foam_cover(float amount, float footprint) {
    if (amount < 0.02)
        return 0.0;
    vec2 point = at_rest.xz;
    float clumps = tw_fractal_noise(1.1 * point, 4);
    point += 0.9 * vec2(clumps, tw_noise(1.7 * point));
    vec2 large = tw_cells(1.6 * point, tw_frame.time), small = tw_cells(5.3 * point, 0.0);
    float bubbles = (tw_noise(17.0 * point) - 0.5) * (1.0 - smoothstep(0.02, 0.08, footprint));
    float holes = 0.55 * (large.y - large.x) + 0.5 * (small.y - small.x) + 1.2 * clumps - 0.39;
    float blur = 0.06 + min(footprint, 0.4), excess = amount - holes + 0.3 * bubbles;
    // It has a crisp edge, but is thin there.
    return smoothstep(-blur, blur, excess) * mix(0.4, 1.0, smoothstep(0.0, 0.45, excess)) *
           smoothstep(0.02, 0.3, amount);
}

// The mirrored view, looked up along the ray that the wave reflects. Alpha is 0 without one.
vec4 planar_reflection(vec3 normal, vec3 to_eye, float roughness) {
#if TW_HAS(reflection)
    const float bend = 0.2; // what is reflected is seldom far behind the water
    vec3 ray = reflect(-to_eye, normalize(mix(vec3(0.0, 1.0, 0.0), normal, bend)));
    // Near the horizon no ray may dip far: the view has nothing below the waterline.
    float rise = max(ray.y - to_eye.y, -0.1 * to_eye.y);
    // Waves too fine to draw stretch the image into streaks.
    float streak = 0.02 * roughness;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 3; i++) {
        ray.y = -to_eye.y - rise - streak * float(i);
        vec2 uv = tw_screen_uv(tw_view.position + ray);
        sum += TW_SAMPLE(reflection, vec2(1.0 - uv.x, uv.y)).rgb;
    }
    return vec4(sum / 3.0, 1.0);
#else
    return vec4(0.0);
#endif
}

vec3 refracted_light(vec2 uv, vec2 slope, float depth) {
    vec3 shift = vec3(slope.x, 0.0, slope.y) * 0.45 * min(depth, 2.0);
    vec4 bent = TW_SAMPLE(refraction, tw_screen_uv(position - shift));
    vec4 sum = bent + TW_SAMPLE(refraction, uv) * (1.0 - bent.a);
    return sum.rgb / sum.a;
}

void main() {
    vec2 uv = tw_screen_uv(position);
    vec3 to_eye = tw_to_eye(position);
    float footprint = sqrt(length(dFdx(at_rest)) * length(dFdy(at_rest)));
    float wave_height = tw_adjusted(TW_WATER_WAVE_HEIGHT, WAVE_HEIGHT);
    TwWaves waves = tw_waves(at_rest.xz, wave_height, WAVELENGTH, footprint, WAVE_TRAINS);
    vec3 wake = vec3(0.0);
#if TW_HAS(wakes)
    wake = TW_SAMPLE(wakes, tw_screen_uv(at_rest)).xyz;
#endif
    // Gusts roughen some stretches and leave others glassy.
    vec2 slope = waves.slope * (0.55 + 0.9 * tw_noise(0.045 * at_rest.xz)) + wake.yz;
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));

    // Light goes down to the bed, and comes back along a ray that refraction has steepened.
    vec3 bed = tw_world_position(uv, TW_READ(depth).r);
    float thickness = distance(bed, position), depth = max(position.y - bed.y, 0.0);
    if (TW_READ(depth).r == tw_view.far_depth)
        depth = thickness = 1e3;
    float path = depth + mix(min(thickness, 1.3 * depth), thickness, 0.15);
    vec3 clarity = tw_adjusted(TW_WATER_CLARITY, vec3(CLARITY));
    vec3 transmittance = exp(-path / clarity);

    float surf = 0.62 * exp(-depth / 0.2) * smoothstep(0.0, 0.05, thickness);
    float foam = foam_cover(max(wake.x, surf), footprint);
    // Bubbles under the surface turn a wake turquoise.
    vec3 deep_color = tw_adjusted(TW_WATER_COLOR, vec3(COLOR));
    vec3 body = mix(deep_color * (1.0 - transmittance), 0.5 * exp(-3.5 / clarity),
                    0.6 * min(wake.x, 1.0));

    TwSurface surface = tw_surface(position, normalize(mix(normal, vec3(0, 1, 0), 0.25 * foam)));
    surface.base_color = mix(body, vec3(0.9), foam);
    surface.roughness = mix(0.09 + 0.8 * sqrt(waves.variance), 0.9, foam);
    surface.reflectance = 0.35;
    float fresnel = float(tw_environment_reflectance(tw_shading(surface, to_eye)).g);
    surface.emission = refracted_light(uv, slope, depth) * transmittance *
                       ((1.0 - foam) * (1.0 - fresnel) / tw_frame.exposure);
    color = vec4(tw_shade(surface, planar_reflection(normal, to_eye, surface.roughness)), 1.0);
}

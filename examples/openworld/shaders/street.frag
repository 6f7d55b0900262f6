#version 450
// Ground after rain: dark and glossy, with puddles in the hollows and gutters. A material whose
// first parameter is 1 also gets the avenue's markings.

#include <tw/material.glsl>
#include <tw/noise.glsl>

const float kerb = 7.0, crossing = -0.5;
const vec2 hollows[] = vec2[](vec2(-1.2, 8.6), vec2(4.3, 8.2));

// 1 within `half_width` of 0, with an edge one pixel wide.
float band(float offset, float half_width) {
    return clamp(0.5 + (half_width - abs(offset)) / max(fwidth(offset), 1e-4), 0.0, 1.0);
}

float dashes(float offset, float period, float share) {
    return band(abs(fract(offset / period) - 0.5), 0.5 * share);
}

// The colour of the paint, and how much of it there is.
vec4 markings(vec2 point) {
    float avenue = step(4.0, abs(point.y - crossing)) * band(point.x, kerb - 0.5);
    float zebra = band(point.y - crossing, 1.8) * dashes(point.x, 1.2, 0.5) * band(point.x, 6.0);
    float lanes = band(abs(point.x) - 3.6, 0.07) * dashes(point.y, 6.0, 0.45);
    float stop = band(point.y - crossing + 3.6, 0.2) * band(point.x + 3.4, 3.1);
    float middle = band(abs(point.x) - 0.13, 0.06) * avenue;
    return middle > 0.0 ? vec4(0.75, 0.5, 0.08, middle)
                        : vec4(vec3(0.7), max(lanes * avenue, max(zebra, stop)));
}

// How deep the water lies, from about 0 to 1.
float water_level(vec2 point) {
    float gutter = 1.0 - smoothstep(0.0, 1.5, abs(abs(point.x) - kerb + 0.4));
    float to_hollow = min(distance(point, hollows[0]), distance(point, hollows[1]));
    float hollow = 1.0 - smoothstep(0.0, 2.2, to_hollow);
    return tw_fractal_noise(vec2(0.5, 0.36) * point, 5) + 0.12 * gutter + 0.3 * hollow;
}

void main() {
    TwSurface surface = tw_material_surface();
    vec2 point = tw_position.xz;
    float wear = tw_fractal_noise(3.0 * point, 4);
    vec4 paint = markings(point);
    paint.a *= tw_material.parameters[0].x * smoothstep(0.25, 0.45, wear);
    surface.base_color = mix(surface.base_color, paint.rgb, paint.a);

    float water = water_level(point) - 0.35 * paint.a;
    float damp = smoothstep(0.15, 0.48, water), puddle = smoothstep(0.47, 0.51, water);
    surface.base_color *= mix(1.0, 0.55, damp) * mix(0.7, 1.2, wear);
    surface.roughness = mix(surface.roughness * mix(1.0, 0.6, damp), 0.05, puddle);
    // Standing water mirrors more than physics allows, as film crews would have it.
    surface.metallic = mix(0.15 * damp, 0.85, puddle);
    surface.base_color = mix(surface.base_color, max(surface.base_color, 0.26), surface.metallic);
    surface.normal = normalize(mix(surface.normal, tw_normal, 0.3 * damp + 0.685 * puddle));
    tw_write_surface(surface);
}

#version 450
// Ground after rain: dark and glossy, with puddles in the hollows and gutters. A material whose
// first parameter is 1 also gets the avenue's markings.

#include <tw/material.glsl>
#include <tw/noise.glsl>

const float kerb = 7.0, crossing = -0.5;

// 1 within `half_width` of 0, with an edge one pixel wide.
float band(float offset, float half_width) {
    return clamp(0.5 + (half_width - abs(offset)) / max(fwidth(offset), 1e-4), 0.0, 1.0);
}

float dashes(float offset, float period, float share) {
    return band(abs(fract(offset / period) - 0.5), 0.5 * share);
}

// The colour of the paint, and how much of it there is.
vec4 markings(vec2 point) {
    float avenue = step(point.y, crossing - 4.0) * band(point.x, kerb - 0.5);
    float zebra = band(point.y - crossing, 1.8) * dashes(point.x, 1.2, 0.5) * band(point.x, 6.0);
    float lanes = band(abs(point.x) - 3.6, 0.07) * dashes(point.y, 6.0, 0.45);
    float stop = band(point.y - crossing + 3.6, 0.2) * band(point.x + 3.4, 3.1);
    float middle = band(abs(point.x) - 0.13, 0.06) * avenue;
    return middle > 0.0 ? vec4(0.75, 0.5, 0.08, middle)
                        : vec4(vec3(0.7), max(lanes * avenue, max(zebra, stop)));
}

void main() {
    TwSurface surface = tw_material_surface();
    vec2 point = tw_position.xz;
    float wear = tw_fractal_noise(3.0 * point, 4);
    vec4 paint = markings(point);
    paint.a *= tw_material.parameters[0].x * smoothstep(0.25, 0.45, wear);
    surface.base_color = mix(surface.base_color, paint.rgb, paint.a);

    float gutter = 1.0 - smoothstep(0.0, 1.5, abs(abs(point.x) - kerb + 0.4));
    float water = tw_fractal_noise(vec2(0.36, 0.24) * point, 5) + 0.12 * gutter - 0.05 * paint.a;
    float damp = smoothstep(0.25, 0.48, water), puddle = smoothstep(0.45, 0.52, water);
    surface.base_color *= mix(1.0, 0.55, damp) * mix(0.7, 1.2, wear);
    surface.roughness = mix(surface.roughness * mix(1.0, 0.55, damp), 0.09, puddle);
    surface.normal = normalize(mix(surface.normal, tw_normal, 0.5 * damp + 0.47 * puddle));
    tw_write_surface(surface);
}

#version 450
// Marks on the floor. Each darkens it by the material's alpha, and may glow with its emission.

#include <tw/canvas.glsl>
#include <tw/material.glsl>
#include <tw/noise.glsl>

// From -1 to 1 across the decal.
vec2 point = tw_uv * 2.0 - 1.0;

// A line `width` wide, no thinner than a pixel but fainter instead.
float line(float away, float width) {
    float pixel = length(fwidth(point));
    return (1.0 - smoothstep(0.0, width + pixel, away)) * width / (width + pixel);
}

// The distance to the nearest of `count` jagged rays.
float ray(float count, float seed) {
    vec2 noise = vec2(tw_fractal_noise(point * 5.0 + seed, 4),
                      tw_fractal_noise(point * 5.0 - seed, 4));
    vec2 jagged = point + 0.22 * length(point) * (noise * 2.0 - 1.0);
    float turns = atan(jagged.y, jagged.x) / (2.0 * TW_PI);
    return abs(fract(turns * count + seed) - 0.5) * 2.0 * TW_PI * length(point) / count;
}

// Each gives how dark it is, and how brightly it glows.
vec2 cracks() {
    float radius = length(point);
    float strength = smoothstep(1.0, 0.4, radius) * smoothstep(0.24, 0.36, radius);
    vec2 warp = 0.03 * vec2(tw_noise(point * 19.0), tw_noise(point * 19.0 + 7.0));
    float web = texture(tw_data_textures, vec3(tw_uv + 0.5 * warp, tw_material.surface_texture)).r;
    float away = min(ray(9.0, 3.3), 1.6 * ray(14.0, 8.1) + 0.012 * radius);
    float width = 0.013 * strength * (0.3 + tw_noise(point * 13.0));
    float molten = max(line(away, width), 0.6 * web * strength * smoothstep(0.68, 0.4, radius));
    float pulse = 0.75 + 0.25 * sin(9.0 * radius - 3.0 * tw_frame.time);
    return vec2(max(line(away, 3.5 * width), smoothstep(0.66, 0.42, radius)),
                molten * molten * pulse + 0.02 * line(away, 5.0 * width));
}

vec2 runes() {
    const float count = 28.0;
    float radius = length(point);
    float place = fract(atan(point.y, point.x) / (2.0 * TW_PI) + 0.01 * tw_frame.time) * count;
    vec2 in_cell = vec2((fract(place) - 0.5) * 2.0 * TW_PI / count, radius - 0.86);
    // Random strokes look enough like writing.
    uvec3 glyph = uvec3((uint(tw_hash(ivec2(place, 0)) * 4294967040.0) & 0x26260000u) | 0x2026u,
                        0x40ffffffu - (uint(place) % 3u) * 0x1e000000u, ~0u);
    float away =
        min(abs(abs(radius - 0.86) - 0.1), max(tw_glyph(in_cell, glyph, 0.11) + 0.007, 0.0));
    return vec2(line(away, 0.02), line(away, 0.006));
}

vec2 stain() {
    float ragged = length(point) * (0.7 + 0.8 * tw_fractal_noise(tw_position.xz * 2.5, 3));
    return vec2(smoothstep(0.7, 0.25, ragged), 0.0);
}

void main() {
#if defined(KIND_CRACKS)
    vec2 mark = cracks();
#elif defined(KIND_RUNES)
    vec2 mark = runes();
#else
    vec2 mark = stain();
#endif
    vec4 paint = tw_material.base_color * tw_color;
    vec3 light = paint.rgb * paint.a * mark.x + tw_material.emission * mark.y;
    tw_out_color = vec4(light * tw_frame.exposure, paint.a * mark.x);
}

#version 450
// Rock, grass and sand, by slope and height: see <tw/cliff.yaml>.

#include <tw/material.glsl>

#include <tw/cells.glsl>

// Relief from 0 to 1, on a wall that runs along `across`: tilted beds, broken into blocks.
float relief(float across, float height) {
    vec2 point = vec2(across, height + 0.12 * across);
    float rough = tw_fractal_noise(point * vec2(0.45, 1.1), 4);
    vec2 blocks = tw_cells(point * vec2(0.22, 0.3) + 0.7 * rough, 0.0);
    return 0.55 * rough + 0.45 * sqrt(min(1.6 * (blocks.y - blocks.x) + 0.03, 1.0));
}

// Tilts a normal by a height, in metres, that neighbouring pixels have computed too.
vec3 bump(vec3 normal, float height) {
    vec3 right = dFdx(tw_position), down = dFdy(tw_position);
    vec3 across_down = cross(down, normal), across_right = cross(normal, right);
    float area = dot(right, across_down);
    vec3 gradient = dFdx(height) * across_down + dFdy(height) * across_right;
    return normalize(max(abs(area), 1e-12) * normal - sign(area) * gradient);
}

// With depth, less of the light comes straight from the sun, so shadows on the sea bed fade.
void scatter_sunlight(inout TwSurface surface, float depth) {
#if TW_SURFACE_OUTPUTS == 1
    float scattered = 1.0 - exp(-float(SCATTERING) * max(depth, 0.0));
    vec3 light = tw_frame.sun.color * max(tw_frame.sun.direction.y, 0.0) / 3.14159265 +
                 tw_irradiance(vec3(0.0, 1.0, 0.0)) / tw_frame.exposure;
    surface.emission += scattered * surface.base_color * light;
    surface.base_color *= 1.0 - scattered;
#endif
}

// A factor for the rock's colour: rain streaks it, and dirt gathers in its cracks.
vec3 weathering(float rock) {
    vec2 point = vec2(0.3 * (tw_position.x + tw_position.z), 0.05 * tw_position.y);
    float stains = smoothstep(0.25, 0.7, tw_fractal_noise(point, 3));
    return mix(vec3(0.55, 0.56, 0.6), vec3(1.25, 1.02, 0.76), stains) * (0.2 + 1.3 * rock);
}

// The height of the ripples in sand, which can't be seen from afar.
float ripples(float patches, float grain) {
    float near = 1.0 - smoothstep(0.1, 0.4, length(fwidth(tw_position)));
    float phase = 11.0 * tw_position.x + 5.0 * tw_position.z + 60.0 * patches;
    return near * (0.004 * sin(phase) + 0.06 * grain);
}

void main() {
    TwSurface surface = tw_material_surface();
    vec3 point = tw_position, facing = surface.normal;
    float patches = tw_fractal_noise(0.16 * point.xz + 0.1 * point.y, 5);
    float grain = tw_fractal_noise(2.5 * point.xz, 3);
    float side = smoothstep(-0.3, 0.3, abs(facing.x) - abs(facing.z));
    float rock = mix(relief(point.x, point.y + 0.3 * point.z),
                     relief(point.z, point.y + 0.3 * point.x), side);

    float above = point.y - float(LEVEL), height = above + 2.0 * (patches - 0.5);
    float slope = degrees(acos(clamp(facing.y, -1.0, 1.0))) + 45.0 * (patches + rock - 1.1);
    float grass = surface.alpha * smoothstep(-4.0, 4.0, float(GRASS_SLOPE) - slope) *
                  smoothstep(-0.4, 0.4, height - float(GRASS_HEIGHT));
    float sand = surface.alpha * smoothstep(0.7, 0.88, facing.y) *
                 smoothstep(-0.4, 0.4, float(SAND_HEIGHT) - height);

    vec3 stone = surface.base_color * weathering(rock);
    stone *= mix(0.3, 1.0, smoothstep(0.0, 1.5, height));
    vec3 turf = vec3(GRASS);
    turf *= mix(vec3(0.4, 0.6, 0.6), vec3(2.2, 1.5, 1.2), mix(patches, rock, 0.4));
    vec3 beach = vec3(SAND) * (0.65 + 0.5 * patches + 0.2 * grain);
    beach *= mix(0.62, 1.0, smoothstep(0.26, 0.4, above + 0.2 * patches));
    surface.base_color = mix(mix(stone, beach, sand), turf, grass);
    surface.alpha = 1.0;
    surface.normal = normalize(
        mix(bump(facing, 0.9 * rock), bump(facing, ripples(patches, grain)), max(grass, sand)));
    scatter_sunlight(surface, -above);
    tw_write_surface(surface);
}

#version 450
// Rock, grass and sand, by slope and height: see <tw/cliff.yaml>.

#include <tw/material.glsl>

#include <tw/cells.glsl>

// The rock's relief, from 0 to 1, on a wall that runs along `across`: tilted beds, broken into blocks.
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

void main() {
    TwSurface surface = tw_material_surface();
    vec3 point = tw_position, facing = surface.normal;
    float patches = tw_fractal_noise(0.16 * point.xz + 0.1 * point.y, 5);
    float side = smoothstep(-0.3, 0.3, abs(facing.x) - abs(facing.z));
    float rock = mix(relief(point.x, point.y + 0.3 * point.z),
                     relief(point.z, point.y + 0.3 * point.x), side);

    float above = point.y - float(LEVEL), height = above + 2.0 * (patches - 0.5);
    float slope = degrees(acos(clamp(facing.y, -1.0, 1.0))) + 45.0 * (patches + rock - 1.1);
    float level = smoothstep(-4.0, 4.0, float(GRASS_SLOPE) - slope);
    float grass = level * smoothstep(-0.4, 0.4, height - float(GRASS_HEIGHT));
    float sand = smoothstep(0.7, 0.88, facing.y) * smoothstep(-0.4, 0.4, float(SAND_HEIGHT) - height);

    grass *= surface.alpha;
    sand *= surface.alpha;
    surface.alpha = 1.0;
    // Wind and waves leave ripples in sand, which can't be seen from afar.
    float near = 1.0 - smoothstep(0.1, 0.4, length(fwidth(point)));
    float grain = tw_fractal_noise(2.5 * point.xz, 3);
    float ripples = near * (0.004 * sin(11.0 * point.x + 5.0 * point.z + 60.0 * patches) + 0.06 * grain);

    float stains = tw_fractal_noise(vec2(0.3 * (point.x + point.z), 0.05 * point.y), 3);
    vec3 stone = surface.base_color * mix(vec3(0.55, 0.56, 0.6), vec3(1.25, 1.02, 0.76),
                                          smoothstep(0.25, 0.7, stains));
    stone *= (0.2 + 1.3 * rock) * mix(0.3, 1.0, smoothstep(0.0, 1.5, height));
    vec3 turf = vec3(GRASS) * mix(vec3(0.4, 0.6, 0.6), vec3(2.2, 1.5, 1.2), 0.6 * patches + 0.4 * rock);
    vec3 beach = vec3(SAND) * (0.65 + 0.5 * patches + 0.2 * grain) * mix(0.62, 1.0, smoothstep(0.16, 0.3, above + 0.2 * (patches - 0.5)));
    surface.base_color = mix(mix(stone, beach, sand), turf, grass);
    surface.normal = normalize(mix(bump(facing, 0.9 * rock), bump(facing, ripples), max(grass, sand)));
    scatter_sunlight(surface, -above);
    tw_write_surface(surface);
}

#version 450
// Weathered stone, textured along the three axes. Under DRESSED each face is that of a cut block,
// whose chipped bevel is only shaded, so that a block costs twelve triangles.
//
// The normal texture is the grain. The surface texture has blotches, speckles and veins.
// The material's first parameter is how mossy it is, and how wet.

#include <tw/material.glsl>

layout(location = 6) flat in float quarry;

const vec3 moss_color = vec3(0.05, 0.085, 0.02);

// What a texture shows along x, y and z.
mat3x4 project(float layer, vec3 point) {
    return mat3x4(texture(tw_data_textures, vec3(point.zy, layer)),
                  texture(tw_data_textures, vec3(point.xz, layer)),
                  texture(tw_data_textures, vec3(point.xy, layer)));
}

vec3 grain_slope(vec3 point, vec3 weights) {
    mat3x4 bumps = project(tw_material.normal_texture, point) * 2.0 - 1.0;
    return mat3(0.0, -bumps[0].y, bumps[0].x, bumps[1].x, 0.0, -bumps[1].y, bumps[2].x, -bumps[2].y,
                0.0) * weights;
}

// Leans `normal` toward the face's edges, and gives how far down the bevel this is, from 0 to 1.
float bevel(float width, inout vec3 normal) {
    mat2 to_screen = inverse(mat2(dFdx(tw_uv), dFdy(tw_uv)));
    mat2x3 sides = mat2x3(dFdx(tw_position), dFdy(tw_position)) * to_screen;
    vec2 lengths = vec2(length(sides[0]), length(sides[1]));
    if (!(lengths.x * lengths.y > 1e-8 && lengths.x * lengths.y < 1e4))
        return 0.0; // seen edge on
    vec2 descent = 1.0 - smoothstep(0.0, width, (0.5 - abs(tw_uv - 0.5)) * lengths);
    normal += sides * (sign(tw_uv - 0.5) * descent / lengths);
    return max(descent.x, descent.y);
}

void main() {
    vec3 normal = normalize(tw_normal), weights = normal * normal * normal * normal;
    weights /= weights.x + weights.y + weights.z;
    vec3 point = tw_position * tw_material.uv_scale.x + quarry * vec3(37.0, 11.0, 23.0);
    vec3 marks = (project(tw_material.surface_texture, point) * weights).rgb;
    // Damp spreads across the joints between blocks.
    float damp = texture(tw_data_textures, vec3(0.05 * (tw_position.xz + 0.4 * tw_position.y),
                                                tw_material.surface_texture)).r;
    float upward = smoothstep(0.3, 0.9, normal.y), edge = 0.0;
#ifdef DRESSED
    edge = bevel(0.045 + 0.35 * smoothstep(0.45, 0.8, marks.r) * marks.g, normal);
#endif
    float vein = (1.0 - smoothstep(0.0, 0.5, marks.b)) * smoothstep(0.45, 0.6, marks.r);
    float moss = smoothstep(0.0, 0.25, damp + 0.35 * edge + 0.5 * marks.g + 0.1 * upward +
                                          0.5 * tw_material.parameters[0].x - 1.3);
    float wet = smoothstep(0.45, 0.3, damp + 0.2 * (marks.r - 0.5)) * upward *
                tw_material.parameters[0].y;

    normal += grain_slope(point, weights) * tw_material.normal_scale * (1.0 - 0.7 * wet);
    TwSurface surface = tw_surface(tw_position, normalize(normal));
    vec3 color = tw_material.base_color.rgb * tw_color.rgb * (0.65 + 0.7 * marks.r) *
                 (0.7 + 0.6 * marks.g) * (1.0 - 0.6 * vein) * (1.0 - 0.3 * wet);
    surface.base_color = mix(color, moss_color * (0.4 + 1.4 * marks.r), 0.85 * moss) *
                         (1.0 - 0.65 * edge * edge * edge);
    surface.roughness = mix(mix(tw_material.roughness, 0.28, wet), 1.0, max(moss, edge));
    tw_write_surface(surface);
}

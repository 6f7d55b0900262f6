#version 450
// A neon sign in the object's tint. `user.x` picks its word, and a `user.y` of 1 runs it downward.

#include <tw/canvas.glsl>
#include <tw/material.glsl>

layout(location = 6) flat in vec4 user;

const uvec3 letters[] = uvec3[](TW_H, TW_O, TW_T, TW_E, TW_L, TW_J, TW_A, TW_Z, TW_Z, TW_B, TW_A,
                                TW_R, TW_C, TW_I, TW_N, TW_E, TW_M, TW_A, TW_N, TW_O, TW_O, TW_D,
                                TW_L, TW_E, TW_S, TW_R, TW_E, TW_C, TW_O, TW_R, TW_D, TW_S);
const int word_starts[] = int[](0, 5, 9, 12, 18, 25, 32);

void main() {
    int first = word_starts[int(user.x)], count = word_starts[int(user.x) + 1] - first;
    // A letter's cell is one unit square.
    vec2 along = user.y > 0.0 ? vec2(0.0, 1.0) : vec2(1.0, 0.0);
    vec2 size = 1.2 + along * (float(count) - 0.7), point = (tw_uv - 0.5) * size;
    int column = tw_column(dot(point, along), count, 1.0);
    vec2 center = along * (float(column) + 0.5 - 0.5 * float(count));
    float letter = tw_glyph(point - center, letters[first + column], 0.66);
    float border = abs(tw_box(point, 0.5 * size - 0.07, 0.12)) - 0.014;

    TwSurface surface = tw_material_surface();
    float outside = min(letter, border);
    vec3 tube = mix(tw_color.rgb, vec3(1.0), 0.25 * smoothstep(0.015, 0.04, -outside));
    float spill = 0.04 * exp2(-14.0 * max(outside, 0.0));
    float glow = mix(1.0, spill, clamp(0.5 + outside / length(fwidth(point)), 0.0, 1.0));
    bool is_face = abs(surface.normal.z) > 0.5;
    surface.emission = float(is_face) * tw_material.emission * tube * glow;
    tw_write_surface(surface);
}

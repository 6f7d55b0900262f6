#version 450
// Halves `source`. Four taps, three quarters of a texel out, weigh its texels 1, 3, 3, 1.

#include <tw/filters.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    vec2 reach = 0.375 * fwidth(uv);
    color = vec4(TW_SAMPLE_CORNERS(source, uv, reach).rgb, 1.0);
}

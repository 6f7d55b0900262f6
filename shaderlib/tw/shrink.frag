#version 450
// The mean of `source` over each pixel of a target that is up to four times smaller.

#include <tw/filters.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    vec2 reach = 0.25 * fwidth(uv);
    color = TW_SAMPLE_CORNERS(source, uv, reach);
}

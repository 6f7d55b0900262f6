#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
// Draws the ramp once, and from then on what the last frame had.
void main() {
    vec4 last = LAST;
    color = last.b > 0 ? last : vec4(uv, 0.25, 1);
}

#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = vec4(step(0.5, fract(uv.x * 8.0))); }

#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = vec4(uv, step(length(uv - 0.5), 0.25), 1); }

#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = vec4(ivec2(gl_FragCoord.xy) & 1, 0, 1); }

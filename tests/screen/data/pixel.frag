#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = vec4(gl_FragCoord.x / 32, gl_FragCoord[1] / 16, 0.25 * gl_FragCoord.w, 1); }

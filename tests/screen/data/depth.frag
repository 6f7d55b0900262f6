#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = vec4(texture(TW_TEXTURE(image), uv).r, uv.y, 0.25, 1); }

#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = vec4(textureSize(TW_TEXTURE(image), 0) / 64.0, 0, 1); }

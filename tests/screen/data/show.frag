#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
#ifndef AT
#define AT uv
#endif
#ifndef MIP
#define MIP 0
#endif
void main() { color = textureLod(TW_TEXTURE(image), AT, MIP); }

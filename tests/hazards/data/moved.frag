#version 450
#include <tw/pass.glsl>
layout(location = 0) out vec4 color;
TW_BUFFER(moved) { uint word; };
void main() { color = unpackUnorm4x8(word); }

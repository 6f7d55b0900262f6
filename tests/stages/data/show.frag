#version 460
#include <tw/pass.glsl>
layout(location = 0) out vec4 color;

void main() {
    color = TW_READ(drawn);
}

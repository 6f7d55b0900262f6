#version 460
#include "shape.glsl"

void main() {
    box = vec4(2, 1, 10, 5) / vec4(8, 4, 8, 4) - 1;
    blue = 10;
}

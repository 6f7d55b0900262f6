#version 460
#extension GL_EXT_ray_tracing : require
#include "shape.glsl"
layout(location = 0) rayPayloadInEXT uvec3 color;

void main() {
    color.b = blue;
}

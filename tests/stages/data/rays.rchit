#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT uvec3 color;
layout(location = 1) callableDataEXT uint number;
hitAttributeEXT vec2 place;

void main() {
    number = uint(place.x);
    executeCallableEXT(0, 1);
    color.rg = uvec2(number, gl_HitTEXT);
}

#version 450
// A card that faces the view. The material's first parameter is how far it drifts in its life, and
// how many lives it has a second: so particles need no work on the CPU.

#include <tw/billboard.glsl>
#include <tw/material_vertex.glsl>

layout(location = 6) flat out float seed;

void main() {
#ifdef KIND_VORTEX
    TwVertex vertex = tw_vertex(); // it fills its gate, whichever way that faces
#else
    TwVertex vertex = tw_billboard_vertex();
#endif
    vec4 drift = tw_material.parameters[0];
    seed = tw_object.user.w;
    if (drift.w > 0.0) {
        float age = fract(seed + tw_frame.time * drift.w);
        vertex.position += drift.xyz * age;
        vertex.position.xz += 0.1 * drift.y * age * sin(vec2(91.0, 57.0) * seed + 4.0 * age);
        vertex.color.a *= min(8.0 * age, 1.0) * (1.0 - age);
    }
    tw_write_vertex(vertex);
}

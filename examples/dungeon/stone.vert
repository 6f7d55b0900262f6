#version 450
// Gives each block a patch of the rock's grain of its own.

#include <tw/material_vertex.glsl>

layout(location = 6) flat out float quarry;

void main() {
    quarry = tw_object.user.w;
    tw_write_vertex(tw_material_vertex());
}

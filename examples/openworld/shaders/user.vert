#version 450
// <tw/lit.vert>, and the object's `user` vector for the fragment stage.

#include <tw/material_vertex.glsl>

layout(location = 6) flat out vec4 user;

void main() {
    user = tw_object.user;
    tw_write_vertex(tw_material_vertex());
}

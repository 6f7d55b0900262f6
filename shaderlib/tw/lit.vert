#version 450
// The vertex stage of the `lit` shader: see <tw/lit.yaml>.

#include <tw/material_vertex.glsl>

void main() {
    tw_write_vertex(tw_material_vertex());
}

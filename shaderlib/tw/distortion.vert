#version 450
// The cards of <tw/distortion.yaml>.

#include <tw/billboard.glsl>
#include <tw/material_vertex.glsl>

void main() {
    tw_write_vertex(tw_billboard_vertex());
}

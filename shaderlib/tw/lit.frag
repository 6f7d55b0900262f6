#version 450
// The fragment stage of the `lit` shader: see <tw/lit.yaml>.

#include <tw/material.glsl>

void main() {
    tw_write_surface(tw_material_surface());
}

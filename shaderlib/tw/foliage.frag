#version 450
// Leaves, lit from both sides: see <tw/foliage.yaml>.

#include <tw/material.glsl>

void main() {
    TwSurface surface = tw_material_surface();
    surface.translucency = TRANSLUCENCY;
    tw_write_surface(surface);
}

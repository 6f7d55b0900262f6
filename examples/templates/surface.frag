#version 450
#include <tw/material.glsl>

// The material of every object. It writes what its pass wants: depth, lit colour or a G-buffer.
void main() {
    TwSurface surface = tw_material_surface();

    // Your own look goes here. This settles dust on whatever faces up.
    float dust = 0.2 * smoothstep(0.6, 1.0, surface.normal.y);
    surface.base_color = mix(surface.base_color, vec3(0.5, 0.4, 0.28), dust);
    surface.roughness = mix(surface.roughness, 1.0, dust);

    tw_write_surface(surface);
}

#version 450
// Characters and props, coloured by vertex. Alpha says what a part is made of, so that a whole
// character is one material: 1 is cloth or bone, 0.5 is metal, and 0 glows.

#include <tw/material.glsl>

void main() {
    TwSurface surface = tw_material_surface();
    float glow = step(tw_color.a, 0.25);
    surface.metallic = 0.8 * (step(tw_color.a, 0.75) - glow);
    surface.roughness = mix(surface.roughness, 0.42, surface.metallic);
    surface.alpha = 1.0;

    // A rim of light, the material's first parameter, lifts a figure off the floor.
    float rim = 1.0 - abs(dot(surface.normal, tw_to_eye(tw_position)));
    surface.emission = surface.base_color * (glow * tw_material.emission +
                                             rim * rim * tw_material.parameters[0].rgb);
    tw_write_surface(surface);
}

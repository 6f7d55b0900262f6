#version 450
// Paints a boat. All teams share one texture of four masks, and differ in three colours: the
// material's parameters. Parts whose vertex alpha is 0 keep their vertex colour.

#include <tw/material.glsl>

void main() {
    // A stripe along the deck, a band along each side, chequers, and the half toward the stern.
    vec4 masks = texture(tw_data_textures, vec3(tw_uv, tw_material.surface_texture));
    vec3 paint = mix(tw_material.parameters[0].rgb, tw_material.parameters[1].rgb,
                     max(masks.r, masks.g));
    paint = mix(paint, tw_material.parameters[2].rgb, masks.g * masks.b * step(0.55, masks.a));

    TwSurface surface = tw_surface(tw_position, normalize(tw_normal));
    surface.base_color = mix(tw_color.rgb, paint, tw_color.a);
    surface.roughness = tw_material.roughness;
    tw_write_surface(surface);
}

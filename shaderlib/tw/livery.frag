#version 450
// Paintwork from packed masks: see <tw/livery.yaml>.

#include <tw/material.glsl>

void main() {
    vec4 masks = texture(tw_data_textures, vec3(tw_uv, tw_material.surface_texture));
    // Edges stay one pixel wide, however much the masks are magnified.
    vec2 texels = fwidth(tw_uv) * vec2(textureSize(tw_data_textures, 0).xy);
    masks = clamp((masks - 0.5) / clamp(max(texels.x, texels.y), 0.05, 1.0) + 0.5, 0.0, 1.0);
    vec3 paint = mix(tw_material.base_color.rgb, tw_material.parameters[0].rgb, masks.r);
    paint = mix(paint, tw_material.parameters[1].rgb, masks.g);
    paint = mix(paint, tw_material.parameters[2].rgb, masks.b * masks.a);

    TwSurface surface = tw_surface(tw_position, normalize(tw_normal));
    surface.base_color = mix(vec3(1.0), paint, tw_color.a) * tw_color.rgb;
    surface.metallic = tw_material.metallic;
    surface.roughness = tw_material.roughness;
    surface.reflectance = tw_material.reflectance;
    tw_write_surface(surface);
}

#version 450
// The material of <tw/skin.yaml>.

#include <tw/skin.glsl>

#include <tw/adjustments.glsl>

void main() {
    vec3 own = tw_material.parameters[0].rgb;
    vec3 distance = own == vec3(0.0) ? tw_adjusted(TW_SKIN_DISTANCE, vec3(DISTANCE)) : own;
    float mask = texture(tw_data_textures, vec3(tw_uv, tw_material.surface_texture)).a;
    tw_write_skin(tw_material_surface(), distance * mask);
}

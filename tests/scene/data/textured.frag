#version 450
#include <tw/scene_draw.glsl>

layout(location = 0) in vec3 position;
layout(location = 1) flat in vec4 color;
layout(location = 0) out vec4 result;

void main() {
    result = color * texture(tw_color_textures, vec3(position.xy, tw_material.color_texture));
}

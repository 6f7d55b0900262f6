#version 450
// Lays out a wake's strip: see <tw/wakes.yaml>.

#include <tw/scene_vertex.glsl>

layout(location = 0) out vec2 position; // x and z
layout(location = 1) out vec2 uv;
layout(location = 2) flat out vec4 size;

void main() {
    vec3 world = tw_vertex().position;
    position = world.xz;
    uv = tw_in_uv;
    size = tw_material.parameters[0];
    gl_Position = tw_view.view_projection * vec4(world, 1.0);
}

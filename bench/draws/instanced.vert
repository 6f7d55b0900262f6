#version 450
#include <tw/scene_vertex.glsl>

layout(location = 0) out vec4 color;

void main() {
    TwVertex vertex = tw_vertex();
    color = vertex.color * tw_material.base_color;
    gl_Position = tw_view.view_projection * vec4(vertex.position, 1.0);
}

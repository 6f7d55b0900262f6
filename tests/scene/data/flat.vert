#version 450
#include <tw/scene_vertex.glsl>

layout(location = 0) out vec3 position;
layout(location = 1) flat out vec4 color;
invariant gl_Position;

void main() {
#ifdef SKINNED
    TwVertex vertex = tw_skinned_vertex();
#else
    TwVertex vertex = tw_vertex();
#endif
    color = vertex.color * tw_material.base_color;
#ifdef SWOLLEN
    vertex.position += tw_in_position;
    color = vec4(0.0, 0.0, 1.0, 1.0);
#endif
    if (tw_frame.parameters[1].x > 0.0)
        color = vec4(vertex.position - vertex.previous_position, 1.0);
    position = vertex.position;
    gl_Position = tw_view.view_projection * vec4(position, 1.0);
}

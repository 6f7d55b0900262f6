#version 450
// Shows the attribute that the frame's first parameter picks.
#include <tw/scene_vertex.glsl>

layout(location = 0) out vec3 position;
layout(location = 1) flat out vec4 color;

void main() {
    TwVertex vertex = tw_vertex();
    vec4 attributes[] = {vec4(vertex.normal, 1.0), vec4(vertex.uv, 0.0, 1.0), vertex.color,
                         vertex.tangent, tw_object.user};
    color = attributes[int(tw_frame.parameters[0].x)];
    position = vertex.position;
    gl_Position = tw_view.view_projection * vec4(position, 1.0);
}

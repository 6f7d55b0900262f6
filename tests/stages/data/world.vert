#version 460
#include <tw/scene_vertex.glsl>
layout(location = 0) out vec3 world;

void main() {
    world = tw_vertex().position;
#ifndef TESSELLATED
    gl_Position = tw_view.view_projection * vec4(world + vec3(0, 1, 0), 1);
#endif
}

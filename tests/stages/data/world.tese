#version 460
#include <tw/scene.glsl>
layout(triangles, cw) in;
layout(location = 0) in vec3 corners[];
layout(location = 0) out vec3 world;

void main() {
    world = mat3(corners[0], corners[1], corners[2]) * gl_TessCoord;
    gl_Position = tw_view.view_projection * vec4(world + vec3(0, 1, 0), 1);
}

// world.vert
#version 450
#extension GL_EXT_multiview : require
layout(push_constant) uniform Eyes { mat4 view_projections[2]; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 tint;
layout(location = 0) out vec3 shade;

void main() {
    gl_Position = view_projections[gl_ViewIndex] * vec4(position, 1);
    shade = tint;
}

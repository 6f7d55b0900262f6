#version 450
layout(set = 0, binding = 0) readonly buffer Joints { vec4 joint[]; };
layout(location = 0) out vec4 tint;

void main() {
    tint = joint[0];
    gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0, 1);
}

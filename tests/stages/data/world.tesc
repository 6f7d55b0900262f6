#version 460
layout(vertices = 3) out;
layout(location = 0) in vec3 world[];
layout(location = 0) out vec3 corners[];

void main() {
    corners[gl_InvocationID] = world[gl_InvocationID];
    gl_TessLevelOuter = float[](2, 2, 2, 2);
    gl_TessLevelInner = float[](2, 2);
}

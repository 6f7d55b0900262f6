#version 460
#include "shape.glsl"
layout(vertices = 4) out;
layout(location = 0) in vec2 corner[];
layout(location = 1) in float wasted[];
layout(location = 0) out Point {
    vec2 corner;
} points[];
layout(location = 1) out uint share[]; // only this stage reads it
layout(location = 2) patch out uint sum;
layout(location = 3) out float passed_on[];

void main() {
    points[gl_InvocationID].corner = corner[gl_InvocationID];
    passed_on[gl_InvocationID] = wasted[gl_InvocationID];
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    share[gl_InvocationID] = blue + gl_InvocationID;
    barrier();
    if (gl_InvocationID == 0) {
        sum = share[0] + share[1] + share[2] + share[3];
        gl_TessLevelOuter = float[](2, 2, 2, 2);
        gl_TessLevelInner = float[](2, 2);
    }
}

#version 460
layout(location = 0) out vec4 corner;
layout(location = 1) out float wasted;

void main() {
    corner = vec4(gl_VertexIndex & 1, gl_VertexIndex >> 1, 7, 7);
    wasted = tan(corner.x);
    gl_Position = vec4(0.25, 0.5, 0, 1);
}

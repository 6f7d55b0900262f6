#version 450
// Covers the screen, and returns early from one vertex.
layout(location = 0) out vec2 uv;
void main() {
    uv = vec2(gl_VertexIndex * 2 & 2, gl_VertexIndex & 2);
    gl_Position = vec4(uv * 2 - 1, 0.5, 1);
    if (gl_VertexIndex == 1)
        return;
    gl_Position.z = 0.25;
}

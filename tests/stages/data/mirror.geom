#version 460
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in vec2 uv[];
layout(location = 0) out vec2 mirrored;

void main() {
    for (int i = 0; i < 3; i++) {
        mirrored = vec2(1 - uv[i].x, uv[i].y);
        gl_Position = gl_in[i].gl_Position;
        EmitVertex();
    }
}

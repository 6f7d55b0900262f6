#version 460
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in Surface {
    vec2 place;
    flat uint blue;
    float unread;
} taken[];
layout(location = 0) out Surface {
    vec2 place;
    flat uint blue;
    float unread;
} surface;

void main() {
    for (int i = 0; i < 3; i++) {
        surface.place = taken[i].place;
        surface.blue = taken[i].blue + 100;
        gl_Position = gl_in[i].gl_Position;
        EmitVertex();
    }
}

#version 460
layout(location = 0) in Surface {
    vec2 place;
    flat uint blue;
    float unread;
} surface;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(floor(surface.place * vec2(8, 4)), surface.blue, 255) / 255;
}

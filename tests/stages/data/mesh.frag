#version 460
#extension GL_EXT_mesh_shader : require
layout(location = 0) in Surface {
    vec2 place;
} surface;
layout(location = 1) perprimitiveEXT flat in uint shade;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(floor(surface.place * vec2(8, 4)), shade, 255) / 255;
}

#version 450

layout(location = 0) in vec4 rectangle;
layout(location = 1) in uint sprite_texture;
layout(location = 0) out vec2 uv;
layout(location = 1) flat out uint index;

void main() {
    uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    index = sprite_texture;
    gl_Position = vec4(rectangle.xy + uv * rectangle.zw, 0.0, 1.0);
}

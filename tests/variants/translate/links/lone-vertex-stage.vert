#version 460
layout(location = 0) out int id;
layout(location = 1) out Block { vec2 uv; flat uint part[2]; } block;
layout(location = 4, xfb_buffer = 0, xfb_offset = 0) out vec4 captured;
void main() { id = 1; block.uv = vec2(2); block.part[1] = 3; captured = gl_Position = vec4(4); }

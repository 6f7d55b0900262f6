#version 460
in Block { layout(location = 3) vec2 uv; layout(location = 1) flat uint part; } block;
layout(location = 0) out vec4 colors[2];
void main() { colors[block.part] = block.uv.xyxy; }

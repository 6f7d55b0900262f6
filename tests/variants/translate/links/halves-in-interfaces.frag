#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 0) flat in i16vec2 cell;
layout(location = 0) out f16vec4 o;
void main() { o = f16vec4(cell, cell); }

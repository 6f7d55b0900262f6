#version 460
layout(binding = 1) uniform Params { vec4 c; } b;
layout(location = 0) out vec4 o;
void main() { o = b.c; }

#version 460
layout(binding = 0) uniform Params { mat4 m; vec4 c; } a;
layout(location = 0) out vec4 o;
void main() { o = a.c; }

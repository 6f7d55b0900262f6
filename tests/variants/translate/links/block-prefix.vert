#version 460
layout(binding = 0) uniform Params { mat4 m; } a;
void main() { gl_Position = a.m[0]; }

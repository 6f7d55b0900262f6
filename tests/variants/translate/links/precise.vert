#version 460
layout(location = 0) in vec4 at;
void main() { precise vec4 sum = at * at + at; gl_Position = fma(sum, at, at); }

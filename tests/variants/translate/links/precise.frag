#version 460
layout(location = 0) out vec4 o;
void main() { o = vec4(1); }

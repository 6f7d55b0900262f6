#version 450
layout(location = 0) in vec2 uv;
void main() { gl_FragDepth = uv.x; }

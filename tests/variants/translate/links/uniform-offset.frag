#version 460
layout(binding = 0) uniform U { layout(offset = 64) vec4 tint; };
layout(location = 0) out vec4 o;
void main() { o = tint; }

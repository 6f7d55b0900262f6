#version 460
// 'all' needs 200 slots for textures
layout(binding = 0) uniform sampler2D all[200];
layout(location = 0) out vec4 o;
void main() { o = texture(all[199], vec2(0)); }

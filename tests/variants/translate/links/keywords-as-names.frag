#version 460
layout(binding = 1) uniform sampler2D color0;
layout(binding = 2, r32f) uniform image2D textureSize;
layout(location = 0) in vec4 color;
layout(location = 0) out vec4 o;
void main() { o = texture(color0, color.xy) + imageLoad(textureSize, ivec2(0)); }

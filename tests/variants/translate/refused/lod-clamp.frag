#version 460
// has no textureClampARB
#extension GL_ARB_sparse_texture_clamp : require
layout(binding = 0) uniform sampler2D map;
layout(location = 0) out vec4 o;
void main() { o = textureClampARB(map, gl_FragCoord.xy, 1); }

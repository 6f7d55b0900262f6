#version 460
// 'target' has no format qualifier
layout(local_size_x = 1) in;
layout(binding = 0) writeonly uniform image2D target;
void main() { imageStore(target, ivec2(0), vec4(1)); }

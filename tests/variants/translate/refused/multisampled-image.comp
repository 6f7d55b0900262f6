#version 460
// multisampled storage images, such as 'target'
layout(local_size_x = 1) in;
layout(binding = 0, rgba8) uniform image2DMS target;
void main() { imageStore(target, ivec2(0), 1, vec4(1)); }

#version 460
layout(local_size_x = 1) in;
layout(binding = 0, rg16f) uniform image2D both;
layout(binding = 1, r8ui) uniform uimage3D written;
layout(binding = 2, rgba16f) uniform imageCube sized;
layout(binding = 3, r32i) uniform iimageBuffer counts;
layout(binding = 4, rgba8) uniform image1D line;
layout(binding = 5, rgba8) uniform image1DArray lines;
void main() {
    imageStore(both, imageSize(sized), imageLoad(both, ivec2(1)));
    imageStore(written, ivec3(0), uvec4(imageAtomicAdd(counts, 0, 1)));
    imageStore(line, imageSize(line) - 1, imageLoad(lines, imageSize(lines) - 1));
}

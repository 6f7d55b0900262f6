#version 450
#include <tw/pass.glsl>
layout(local_size_x = 16) in;
TW_BUFFER(counts) { uint counts[]; };

void main() {
    counts[gl_LocalInvocationIndex] = 0;
}

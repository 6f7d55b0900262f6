#version 450
#include <tw/pass.glsl>
layout(local_size_x = 1) in;
TW_BUFFER(ages) {
    uint frames[];
}
pixels;

void main() {
    pixels.frames[gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x]++;
}

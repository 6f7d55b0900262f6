#version 450
#include <tw/pass.glsl>
layout(local_size_x = 1) in;
TW_BUFFER(joints) { vec4 joint[]; };

void main() {
    joint[0] = vec4(1, 0, 1, 1);
}

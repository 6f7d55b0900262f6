#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;
#if PLACED
TW_BUFFER(joints) { vec4 joint[]; };
#endif

void main() {
    color = tint;
#if PLACED
    color *= joint[0];
#endif
}

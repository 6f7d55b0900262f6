#version 450
#include <tw/pass.glsl>
layout(location = 0) out vec4 color;

void main() {
    vec3 hdr = TW_READ(hdr).rgb;
    color = vec4(hdr / (1.0 + hdr), 1);
}

#version 450
#include <tw/pass.glsl>

layout(location = 0) out vec4 color;

// TW_READ is a subpass input where the passes merged, and a texel fetch where they didn't.
void main() {
    vec3 light = TW_READ(hdr).rgb;
    color = vec4(light / (light + 1.0), 1.0);
}

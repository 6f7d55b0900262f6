#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

// The coordinate is computed, so that the image stays sampled at every scale.
void main() {
    color = texture(TW_TEXTURE(graded), TW_UV(graded, max(uv, 0.0)));
}

#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

// The coordinate is computed, so that this pass ends the render pass before it.
void main() {
    color = vec4(0, 0, texture(TW_TEXTURE(color), min(TW_UV(color, uv), 1.0)).r, 0);
}

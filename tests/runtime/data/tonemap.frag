#version 450
#include <tw/pass.glsl>
layout(location = 0) out vec4 result;

// It is not linear, so it shows whether the samples were averaged before it or after.
void main() {
    result = TW_READ(color) * TW_READ(color);
}

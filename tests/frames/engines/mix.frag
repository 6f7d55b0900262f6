#version 450
#include "inputs.glsl"
layout(location = 0) in vec2 uv;
#if TW_COLOR_COUNT
layout(location = 0) out vec4 colors[TW_COLOR_COUNT];
#endif

void main() {
    vec4 value = mix_inputs(uv);
#if TW_COLOR_COUNT
    colors[0] = value;
#endif
#if TW_COLOR_COUNT > 1
    colors[1] = value.gbra;
#endif
#ifdef WRITES_DEPTH
    gl_FragDepth = value.r;
#endif
}

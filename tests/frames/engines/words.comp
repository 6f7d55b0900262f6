#version 450
#include "inputs.glsl"
layout(local_size_x = 64) in;

TW_BUFFER(result) {
    uint result[];
};
#if TW_HAS(count)
TW_BUFFER(count) {
    uint count;
};
TW_BUFFER(visibility) {
    uint visibility[];
};
#endif

void main() {
    uint at = gl_GlobalInvocationID.x;
    if (at >= result.length())
        return;
    result[at] = at + uint(255.0 * mix_inputs(vec2(fract(float(at) / 61.0))).r);
#if TW_HAS(count)
    atomicAdd(count, 1u + (visibility[at % visibility.length()] & 1u));
#endif
}

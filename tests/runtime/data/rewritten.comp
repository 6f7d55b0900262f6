#version 450
#include <tw/pass.glsl>
layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    const ivec2 at = ivec2(gl_GlobalInvocationID.xy);
#ifdef LOADS
    imageStore(TW_IMAGE(target), at, imageLoad(TW_IMAGE(source), at) / 2);
#else
    imageStore(TW_IMAGE(target), at, vec4(1));
#endif
}

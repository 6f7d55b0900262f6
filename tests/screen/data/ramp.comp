#version 450
#include <tw/pass.glsl>
layout(local_size_x = 4, local_size_y = 4) in;
void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), size = imageSize(TW_IMAGE(TARGET));
    if (all(lessThan(at, size)))
        imageStore(TW_IMAGE(TARGET), at, vec4((at + 0.5) / size, 0.25, 1));
}

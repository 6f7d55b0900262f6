#version 450
#include <tw/pass.glsl>
layout(local_size_x = 8, local_size_y = 8) in;
void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec2 uv = (vec2(at) + 0.5) / vec2(imageSize(TW_IMAGE(glow)));
    if (all(lessThan(at, imageSize(TW_IMAGE(glow)))))
        imageStore(TW_IMAGE(glow), at, 0.4 * textureLod(TW_TEXTURE(base), uv, 0.0) + 0.6 * textureLod(TW_TEXTURE(glow_previous), uv + 0.05, 0.0));
}

#version 450
#include <tw/pass.glsl>
layout(location = 0) out uint total;

void main() {
    total = texelFetch(TW_TEXTURE(total_previous), ivec2(gl_FragCoord.xy), 0).r + 1;
}

#version 450
#include <tw/pass.glsl>
layout(location = 0) out vec4 result;

void main() {
    vec4 texel = texelFetch(TW_TEXTURE(color), ivec2(gl_FragCoord.xy), 0);
    result = texel * texel;
}

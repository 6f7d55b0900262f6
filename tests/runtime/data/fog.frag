#version 450
#include <tw/pass.glsl>
layout(location = 0) out vec4 color;
TW_UNIFORMS(table) { vec4 added; } table;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    color = texelFetch(TW_TEXTURE(photo), pixel, 0) * texelFetch(TW_TEXTURE(depth), pixel, 0).r +
            table.added;
}

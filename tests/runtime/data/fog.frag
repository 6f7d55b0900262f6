#version 450
#include <tw/pass.glsl>
layout(location = 0) out vec4 color;
TW_UNIFORMS(table) { vec4 added; } table;

// The depth's coordinate is computed, so that it stays sampled.
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    color = texelFetch(TW_TEXTURE(photo), pixel, 0) * texelFetch(TW_TEXTURE(depth), max(pixel, 0), 0).r +
            table.added;
}

#version 450
// Doubles `source`, to be blended over the next larger level by the share SPREAD. Blending, rather
// than adding, keeps the total light the same for any number of levels.

#include <tw/adjustments.glsl>
#include <tw/filters.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    vec2 reach = 1.25 * fwidth(uv);
    color = vec4(TW_SAMPLE_CORNERS(source, uv, reach).rgb, tw_adjusted(TW_BLOOM_SPREAD, SPREAD));
}

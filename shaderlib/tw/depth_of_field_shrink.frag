#version 450
// The mean colour of each square of SHRINK by SHRINK pixels, and its nearest radius. What is behind
// a sharp object is left out, or the object's colour would be blurred along with it.

#extension GL_EXT_control_flow_attributes : require

#include <tw/depth_of_field.glsl>

layout(location = 0) out vec4 small;

ivec2 pixel_at(int i) {
    return SHRINK * ivec2(gl_FragCoord.xy) + ivec2(i % SHRINK, i / SHRINK);
}

void main() {
    float radii[SHRINK * SHRINK], least = 1e9;
    [[unroll]] for (int i = 0; i < SHRINK * SHRINK; i++) {
        radii[i] = tw_confusion(pixel_at(i));
        least = min(least, radii[i]);
    }
    vec4 sum = vec4(0.0);
    [[unroll]] for (int i = 0; i < SHRINK * SHRINK; i++)
        sum += vec4(TW_FETCH(source, pixel_at(i)).rgb, 1.0) * (1.0 - tw_sharp_edge(least, radii[i]));
    small = vec4(sum.rgb / sum.a, least);
}

#version 450
// Cuts the sharp mask out of the blurred one, which leaves a rim: see <tw/outline.yaml>.

#include <tw/adjustments.glsl>
#include <tw/filters.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    // Along a straight edge, the blur is one half.
    float nearness = min(2.0 * TW_SAMPLE(blurred, uv).r, 1.0);
    vec3 glow = tw_adjusted(TW_OUTLINE_COLOR, vec3(COLOR));
    color = vec4(glow, 1.0) * nearness * nearness * nearness * (1.0 - TW_READ(mask).r);
}

#version 450
// Averages the 4x4 block of <tw/ssao.frag>'s results in `source`, leaving out other surfaces.

#include <tw/filters.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 open;

void main() {
    vec2 texel = fwidth(uv);
    float own_distance = TW_SAMPLE(source, uv).y;
    vec2 sum = vec2(0.0);
    // Five taps a side with half weights at the ends keep the block centred on the pixel.
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            vec2 tap = TW_SAMPLE(source, uv + vec2(x, y) * texel).xy;
            float weight = (abs(x) == 2 ? 0.5 : 1.0) * (abs(y) == 2 ? 0.5 : 1.0);
            weight *= max(1.0 - 12.0 * abs(tap.y - own_distance) / own_distance, 0.0);
            sum += vec2(tap.x, 1.0) * weight;
        }
    }
    open = vec4(vec3(sum.x / sum.y), 1.0);
}

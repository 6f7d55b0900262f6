#version 450
// Bloom's first step: the light of `source` that is over THRESHOLD, up to four times smaller.

#include <tw/adjustments.glsl>
#include <tw/filters.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

// One glint of the sun would otherwise flood the picture, and flicker as it moves.
const float brightest = 64.0;

// Fades in smoothly from half the threshold.
vec3 excess(vec3 light) {
    float threshold = tw_adjusted(TW_BLOOM_THRESHOLD, THRESHOLD);
    float peak = max(max(light.r, light.g), max(light.b, 1e-4));
    float knee = max(0.5 * threshold, 1e-4);
    float soft = clamp(peak - knee, 0.0, 2.0 * knee);
    float over = max(soft * soft / (4.0 * knee), peak - threshold);
    return light * (min(over, brightest) / peak);
}

void main() {
    // A tent two pixels wide. At a quarter of the input's size, each tap is four texels' mean.
    const vec4 weights = vec4(1.0, 3.0, 3.0, 1.0) / 8.0;
    vec2 spacing = 0.5 * fwidth(uv);
    vec3 sum = vec3(0.0);
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++)
            sum += weights[x] * weights[y] *
                   excess(TW_SAMPLE(source, uv + (vec2(x, y) - 1.5) * spacing).rgb);
    color = vec4(sum, 1.0);
}

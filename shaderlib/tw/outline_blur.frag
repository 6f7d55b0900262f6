#version 450
// A box blur of `source`, which reaches WIDTH of the picture's height each way.

#include <tw/adjustments.glsl>
#include <tw/filters.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

const int taps = 7; // along each side

void main() {
    vec2 pixel = fwidth(uv);
    vec2 spacing = pixel / pixel.y * 2.0 * tw_adjusted(TW_OUTLINE_WIDTH, WIDTH) / float(taps);
    float sum = 0.0;
    for (int y = 0; y < taps; y++)
        for (int x = 0; x < taps; x++)
            sum += TW_SAMPLE(source, uv + vec2(ivec2(x, y) - taps / 2) * spacing).r;
    color = vec4(sum / float(taps * taps));
}

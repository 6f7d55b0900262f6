#version 450
// Temporal antialiasing: blends `source` into `history`. See <tw/taa.yaml>.

#include <tw/adjustments.glsl>
#include <tw/dither.glsl>
#include <tw/filters.glsl>
#include <tw/noise.glsl>
#include <tw/view.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

// History is cleared to zero and nothing this dark is ever written, so zero means no history.
const float darkest = 1.0 / 8192.0;

// Blending happens between compressed colours, where one very bright sample can't outweigh the rest.
vec3 compress(vec3 light) {
    return light / (1.0 + max(light.r, max(light.g, light.b)));
}

vec3 expand(vec3 compressed) {
    return compressed / max(1.0 - max(compressed.r, max(compressed.g, compressed.b)), 2e-5);
}

vec2 pixel_motion() {
    vec2 moved = vec2(0.0);
#if TW_HAS(motion)
    moved = TW_READ(motion).xy;
#endif
#if TW_HAS(depth)
    // Where nothing wrote a motion vector, only the camera moved.
    if (moved == vec2(0.0)) {
        vec4 clip = vec4(uv * 2.0 - 1.0, TW_READ(depth).r, 1.0);
        vec4 position = tw_view.inverse_view_projection * clip;
        moved = tw_motion(position, position);
    }
#endif
    return moved;
}

// Catmull-Rom, without its four corner taps. Bilinear history would blur more with each frame.
vec3 history_at(vec2 at, vec2 texel) {
    vec2 center = floor(at / texel - 0.5) + 0.5;
    vec2 past = at / texel - center, left = 1.0 - past;
    vec2 before = -0.5 * past * left * left, after = -0.5 * past * past * left;
    vec2 middle = 1.0 - before - after;
    vec2 inner = (center + past * (0.5 + past * (2.0 - 1.5 * past)) / middle) * texel;
    vec2 low = (center - 1.0) * texel, high = (center + 2.0) * texel;

    vec4 sum = vec4(TW_SAMPLE(history, inner).rgb, 1.0) * middle.x * middle.y;
    sum += vec4(TW_SAMPLE(history, vec2(low.x, inner.y)).rgb, 1.0) * before.x * middle.y;
    sum += vec4(TW_SAMPLE(history, vec2(high.x, inner.y)).rgb, 1.0) * after.x * middle.y;
    sum += vec4(TW_SAMPLE(history, vec2(inner.x, low.y)).rgb, 1.0) * middle.x * before.y;
    sum += vec4(TW_SAMPLE(history, vec2(inner.x, high.y)).rgb, 1.0) * middle.x * after.y;
    return max(sum.rgb / sum.a, 0.0);
}

void main() {
    vec2 texel = fwidth(uv);
    vec3 current = compress(TW_SAMPLE(source, uv).rgb);
    vec3 least = current, greatest = current;
    for (int i = 0; i < 9; i++) {
        vec3 neighbor = compress(TW_SAMPLE(source, uv + vec2(i % 3 - 1, i / 3 - 1) * texel).rgb);
        least = min(least, neighbor);
        greatest = max(greatest, neighbor);
    }

    vec2 before = uv - pixel_motion();
    vec3 past = history_at(before, texel);
    bool known = past != vec3(0.0) && before == clamp(before, 0.0, 1.0);
    // History outside the neighbourhood's range shows something that is no longer there.
    past = clamp(compress(past), least, greatest);
    float weight = tw_adjusted(TW_TAA_WEIGHT, WEIGHT);
    vec3 light = expand(known ? mix(past, current, weight) : current);

    float noise = fract(tw_pixel_noise(gl_FragCoord.xy) + 0.618034 * float(tw_frame.number % 64u));
    color = vec4(tw_dither(max(light, darkest), noise), 1.0);
}

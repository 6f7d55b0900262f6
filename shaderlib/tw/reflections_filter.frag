#version 450
// Averages the rays in `source` over like neighbours and over time, the more so the rougher the
// surface: see <tw/reflections.yaml>.

#include <tw/noise.glsl>
#include <tw/reflections.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 reflection;

const int taps = 12;

void main() {
    reflection = TW_SAMPLE(source, uv);
    vec2 here = TW_TEXEL_CENTER(depth, uv);
    float own_depth = TW_SAMPLE(depth, here).r;
    if (own_depth == tw_view.far_depth)
        return;
    TwFinish own = tw_finish_at(here);

    // Taller than wide, as reflections in the ground are.
    vec2 reach = TW_TEXEL_SIZE(source) * (1.0 + vec2(10.0, 40.0) * own.roughness * own.roughness);
    vec2 turn = tw_pixel_turn(gl_FragCoord.xy + 7.0 * float(tw_frame.number % 16u));
    vec4 least = reflection, greatest = reflection;
    float total = 1.0;
    for (int i = 0; i < taps; i++) {
        vec2 at = uv + tw_disc_point(i, taps, turn) * reach;
        TwFinish other = tw_finish_at(at);
        float weight = smoothstep(0.8, 1.0, dot(other.normal, own.normal)) *
                       max(1.0 - 6.0 * abs(other.roughness - own.roughness), 0.0);
        vec4 tap = TW_SAMPLE(source, at);
        reflection += tap * weight;
        total += weight;
        least = min(least, tap);
        greatest = max(greatest, tap);
    }
    reflection /= total;

    // A sharp reflection moves unlike its surface, so it can keep less history.
    vec4 position = vec4(tw_world_position(here, own_depth), 1.0);
    vec2 before = uv - tw_motion(position, position);
    if (before == clamp(before, 0.0, 1.0))
        reflection = mix(reflection, clamp(TW_SAMPLE(history, before), least, greatest),
                         min(0.5 + 1.5 * own.roughness, 0.85));
}

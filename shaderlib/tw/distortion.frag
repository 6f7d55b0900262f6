#version 450
// Shows `source` through ripples that rise, and fade toward the rim: see <tw/distortion.yaml>.

#include <tw/adjustments.glsl>
#include <tw/filters.glsl>
#include <tw/material.glsl>
#include <tw/noise.glsl>

const float ripples_a_metre = 4.0, metres_a_second = 1.5;

void main() {
    mat3 axes = mat3(tw_view.inverse_view);
    vec2 point = ((tw_position * axes).xy - vec2(0.0, metres_a_second * tw_frame.time)) *
                 ripples_a_metre;
    vec2 ripple = vec2(tw_noise(point), tw_noise(point + 31.5)) * 2.0 - 1.0;
    float heat = (1.0 - smoothstep(0.1, 0.5, distance(tw_uv, vec2(0.5)))) * tw_color.a *
                 tw_material.base_color.a;
    float strength = tw_adjusted(TW_DISTORTION_STRENGTH, STRENGTH);
    vec2 uv = tw_screen_uv(tw_position + axes * vec3(ripple * heat * strength, 0.0));
    tw_out_color = vec4(TW_SAMPLE(source, uv).rgb, min(2.0 * heat, 1.0));
}

#version 450
// Ambient occlusion from `depth` alone, so that it can follow a depth prepass and leave the G-buffer
// on tile. It writes the noisy occlusion and the distance, for <tw/ssao_blur.frag>.

#include <tw/adjustments.glsl>
#include <tw/depth_surface.glsl>
#include <tw/noise.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 occlusion_and_distance;

const int taps = 12;

void main() {
    vec3 center = tw_depth_point(uv);
    vec2 texel = TW_TEXEL_SIZE(depth);
    vec3 normal = normalize(
        cross(tw_depth_step(uv, center, vec2(0.0, texel.y)),
              tw_depth_step(uv, center, vec2(texel.x, 0.0))));

    // Each pixel of a 4x4 block takes other taps, and the blur gathers exactly one such block.
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float phase = (float((cell.x * 5 + cell.y * 4 * 3) & 15) + 0.5) / 16.0;
    vec4 clip = tw_view.projection * vec4(center, 1.0);
    float radius = tw_adjusted(TW_SSAO_RADIUS, RADIUS);
    vec2 reach = 0.5 * radius / clip.w *
                 abs(vec2(tw_view.projection[0][0], tw_view.projection[1][1]));

    float hidden = 0.0;
    for (int i = 0; i < taps; i++) {
        float angle = float(i) * 2.39996323 + phase * 6.2831853 * 7.0;
        vec2 offset = vec2(cos(angle), sin(angle)) * (float(i) + phase) / float(taps);
        vec3 ray = tw_depth_point(uv + offset * reach) - center;
        float length_squared = dot(ray, ray) + 1e-6;
        float rise = (dot(ray, normal) + 0.001 * center.z) * inversesqrt(length_squared) - 0.1;
        hidden += max(rise, 0.0) * max(1.0 - length_squared / (radius * radius), 0.0);
    }
    float open = exp(-4.0 * tw_adjusted(TW_SSAO_STRENGTH, STRENGTH) * hidden / float(taps));
    occlusion_and_distance = vec4(open, min(-center.z, 60000.0), 0.0, 1.0);
}

#version 450
// Takes `source`, and `bloom` if the pass samples it, to the display: see <tw/tonemap.yaml>.

#include <tw/adjustments.glsl>
#include <tw/dither.glsl>
#include <tw/filters.glsl>
#include <tw/noise.glsl>
#include <tw/tonemap.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec3 scene_light() {
#if TW_HAS(scaled_source)
    vec3 light = TW_SAMPLE(scaled_source, uv).rgb;
#else
    vec3 light = TW_READ(source).rgb;
#endif
#if TW_HAS(bloom)
    light += tw_adjusted(TW_TONEMAP_BLOOM_STRENGTH, BLOOM_STRENGTH) *
             TW_SAMPLE_CORNERS(bloom, uv, 0.5 * TW_TEXEL_SIZE(bloom)).rgb;
#endif
    return light;
}

void main() {
    vec2 off_center = uv - 0.5;
    float vignette = 1.0 - tw_adjusted(TW_TONEMAP_VIGNETTE, VIGNETTE) *
                               smoothstep(0.05, 0.5, dot(off_center, off_center));
    TwGrade grade = TwGrade(tw_adjusted(TW_TONEMAP_EXPOSURE, EXPOSURE),
                            tw_adjusted(TW_TONEMAP_TEMPERATURE, TEMPERATURE),
                            tw_adjusted(TW_TONEMAP_CONTRAST, CONTRAST),
                            tw_adjusted(TW_TONEMAP_SATURATION, SATURATION),
                            tw_adjusted(TW_TONEMAP_SHADOW_TINT, vec3(SHADOW_TINT)),
                            tw_adjusted(TW_TONEMAP_HIGHLIGHT_TINT, vec3(HIGHLIGHT_TINT)));
    vec3 shown = tw_tonemap(tw_grade(scene_light() * vignette, grade));
    // Transposed, so that it doesn't add up with the grain already in the input.
    color = vec4(tw_dither(shown, tw_pixel_noise(gl_FragCoord.yx)), 1.0);
}

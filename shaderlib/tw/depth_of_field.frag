#version 450
// Lays `blurred` over `source`. Of the four nearest texels, a pixel takes those of its own surface,
// so that the edges of sharp objects keep the picture's full resolution.

#include <tw/depth_of_field.glsl>

layout(location = 0) out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float radius = tw_confusion(pixel);
    vec2 position = gl_FragCoord.xy / float(SHRINK) - 0.5, past = fract(position);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1), texel = ivec2(floor(position)) + corner;
        vec2 share = mix(1.0 - past, past, vec2(corner)) + 1e-3;
        float other = TW_FETCH(small, texel).a;
        float weight =
            share.x * share.y * (1.0 - tw_sharp_edge(min(other, radius), max(other, radius)));
        sum += TW_FETCH(blurred, texel) * weight;
        total += weight;
    }
    // A gap that is too narrow to have a texel stays as it is.
    vec4 layer = sum / max(total, 1e-7);
    color = TW_FETCH(source, pixel);
    color.rgb = color.rgb * (1.0 - layer.a) + layer.rgb;
}

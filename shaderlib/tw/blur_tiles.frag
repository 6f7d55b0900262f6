#version 450
// The longest vector in each square of 4 by 4 texels of `source`. With NEAR_RADIUS it is instead
// the widest blur in front of the focus, from the alpha that <tw/depth_of_field_shrink.frag> wrote.

#include <tw/pass.glsl>

#include <tw/blur.glsl>

layout(location = 0) out vec4 tile;

void main() {
    vec2 longest = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        vec4 texel = TW_FETCH(source, 4 * ivec2(gl_FragCoord.xy) + ivec2(i & 3, i >> 2));
#ifdef NEAR_RADIUS
        texel.xy = vec2(max(-texel.a, 0.0), 0.0);
#endif
        longest = tw_longer(longest, texel.xy);
    }
    tile = vec4(longest, 0.0, 1.0);
}

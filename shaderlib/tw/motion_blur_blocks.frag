#version 450
// The longest streak in each square of 4 by 4 pixels: see <tw/motion_blur.yaml>.

#include <tw/motion_blur.glsl>

layout(location = 0) out vec4 block;

void main() {
#if TW_HAS(motion)
    vec2 size = vec2(textureSize(TW_TEXTURE(motion), 0));
#else
    vec2 size = vec2(textureSize(TW_TEXTURE(depth), 0));
#endif
    vec2 longest = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        vec2 uv = (4.0 * floor(gl_FragCoord.xy) + vec2(i & 3, i >> 2) + 0.5) / size;
#if TW_HAS(motion)
        longest = tw_longer(longest, tw_streak(TW_SAMPLE(motion, uv).xy, size));
#else
        longest = tw_longer(longest, tw_streak_at(uv, TW_SAMPLE(depth, uv).r, size));
#endif
    }
    block = vec4(longest, 0.0, 1.0);
}

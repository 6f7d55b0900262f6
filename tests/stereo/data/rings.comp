// rings.comp
#version 450
#include <tw/pass.glsl>
layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 tile = ivec2(gl_GlobalInvocationID), tiles = imageSize(TW_IMAGE(rates));
    float away = distance((vec2(tile) + 0.5) / vec2(tiles), vec2(0.5));
    uint halvings = away < 0.25 ? 0 : away < 0.45 ? 1 : 2;
    if (all(lessThan(tile, tiles)))
        imageStore(TW_IMAGE(rates), tile, uvec4(halvings << 2 | halvings));
}

#version 450
// shaderlib's material and BRDF, with a draw's lights in an ordinary loop for `unroll` to work on.

#define TW_OWN_LIGHTS
#include <tw/material.glsl>

TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    for (uint i = 0u; i < tw_draw.light_count; i++)
        sum = tw_add_light(shading, sum, tw_draw.light_ids[i]);
    return sum;
}

void main() {
    tw_write_surface(tw_material_surface());
}

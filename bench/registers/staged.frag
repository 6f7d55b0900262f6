#version 450
// A second baseline: the lists of listed.frag, with each light loaded in steps as shaderlib's own
// loops do. It shows how much of their saving a per-pixel list can have too.

#define TW_OWN_LIGHTS
#include <tw/material.glsl>

layout(set = 1, binding = 0, std430) readonly buffer Lists {
    uvec2 spans[TW_CLUSTER_GRID.x * TW_CLUSTER_GRID.y * TW_CLUSTER_GRID.z]; // first and end
    uint ids[];
};

TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    uvec2 span =
        spans[tw_cluster_at(tw_screen_uv(shading.position), tw_view_depth(shading.position))];
    for (uint i = span.x; i < span.y; i++)
        sum = tw_add_light(shading, sum, ids[i]);
    return sum;
}

void main() {
    tw_write_surface(tw_material_surface());
}

#version 450
// The baseline: shaderlib's material and BRDF, with each pixel walking its own cluster's list of
// lights. Lists and lights are in storage buffers.

#define TW_OWN_LIGHTS
#include <tw/material.glsl>

layout(set = 1, binding = 0, std430) readonly buffer Lists {
    uvec2 spans[TW_CLUSTER_GRID.x * TW_CLUSTER_GRID.y * TW_CLUSTER_GRID.z]; // first and end
    uint ids[];
};

layout(set = 1, binding = 1, std430) readonly buffer Lights {
    TwLight lights[];
};

TwHalf3 tw_add_punctual_light(TwShading shading, TwHalf3 sum) {
    uvec2 span =
        spans[tw_cluster_at(tw_screen_uv(shading.position), tw_view_depth(shading.position))];
    for (uint i = span.x; i < span.y; i++) {
        uint id = ids[i];
        TwIncidence incidence = tw_incidence(shading, lights[id]);
        if (incidence.strength > 0.0)
            incidence.strength *= tw_light_shadow(id, shading.position, shading.normal);
        sum += tw_one_light(shading, incidence, lights[id].color);
    }
    return sum;
}

void main() {
    tw_write_surface(tw_material_surface());
}

#version 450
// Sways a plant: see <tw/foliage.yaml>.

#include <tw/material_vertex.glsl>

#include <tw/adjustments.glsl>

// Gusts roll over the land and bend each plant as a whole, while its leaves flutter out of step.
vec3 sway(vec3 position, float looseness, float time) {
    const vec3 wind = vec3(0.8, 0.0, 0.6);
    vec3 root = vec4(0.0, 0.0, 0.0, 1.0) * tw_object.transform;
    float gust = 1.3 * time - 0.2 * dot(root, wind);
    float bend = 0.55 * sin(gust) + 0.25 * sin(2.3 * gust + root.z);
    vec3 flutter = 0.2 * looseness * sin(4.5 * time + 1.1 * (position.yzx + position.zxy));
    return tw_adjusted(TW_FOLIAGE_SWAY, SWAY) * looseness * (wind * bend + flutter);
}

void main() {
    TwVertex vertex = tw_material_vertex();
    float looseness = 1.0 - tw_in_color.a;
    vertex.position += sway(vertex.position, looseness, tw_frame.time);
    vertex.previous_position +=
        sway(vertex.previous_position, looseness, tw_frame.time - tw_frame.delta_time);
    vertex.color.a = 1.0;
    tw_write_vertex(vertex);
}

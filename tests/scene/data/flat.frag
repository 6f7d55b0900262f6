#version 450
#include <tw/scene_draw.glsl>

layout(location = 0) in vec3 position;
layout(location = 1) flat in vec4 color;
layout(location = 0) out vec4 result;

void main() {
    result = color;
    for (uint i = 0u; i < tw_draw.light_count; i++) {
        TwLight light = tw_punctual.lights[tw_draw.light_ids[i]];
        result.rgb += distance(position, light.position) < light.range ? light.color : vec3(0.0);
    }
}

#version 450
// Mist that breaks up into drops as it ages.

#include <tw/lighting.glsl>

layout(location = 0) in vec2 place;
layout(location = 1) in vec3 position;
layout(location = 2) flat in vec2 life;
layout(location = 0) out vec4 color;

void main() {
    float age = life.x, core = max(1.0 - length(place), 0.0);
    float grain = tw_noise(9.0 * place + life.y) * tw_noise(3.0 * place - life.y);
    float drops = smoothstep(0.0, 0.2, grain * sqrt(core) - mix(0.12, 0.5, age));
    float alpha = (0.75 * drops + 0.22 * core * core) * (1.0 - age * age);
    alpha *= smoothstep(0.0, 0.2, position.y);

    vec3 light = tw_irradiance(vec3(0.0, 1.0, 0.0)) + 0.22 * tw_frame.sun.color * tw_frame.exposure;
    color = vec4(tw_fog(light, position), 1.0) * alpha;
}

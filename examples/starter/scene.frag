#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

// Ridges under a low sun, which is far brighter than the screen can show.
void main() {
    float aspect = fwidth(uv.y) / fwidth(uv.x);
    vec2 position = vec2((uv.x - 0.5) * aspect, 1.0 - uv.y);
    float from_sun = distance(position, vec2(0.3, 0.62));

    vec3 sky = mix(vec3(1.6, 0.5, 0.15), vec3(0.05, 0.12, 0.4), smoothstep(0.3, 1.0, position.y));
    vec3 light = sky + vec3(1.0, 0.6, 0.3) * (20.0 * smoothstep(0.05, 0.045, from_sun) +
                                              0.1 / (from_sun + 0.05));
    for (float ridge = 0.0; ridge < 4.0; ridge++) {
        float x = position.x * (3.0 + ridge) + ridge * 2.0;
        float height = 0.5 - 0.11 * ridge + 0.05 * sin(x) + 0.015 * sin(x * 3.7);
        vec3 ground = vec3(0.35, 0.16, 0.2) * exp2(-1.5 * ridge);
        light = mix(ground, light, smoothstep(0.0, fwidth(position.y), position.y - height));
    }
    color = vec4(light, 1.0);
}

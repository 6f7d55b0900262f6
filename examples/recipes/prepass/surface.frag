#version 450

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 albedo;
layout(location = 0) out vec4 color;

void main() {
#ifdef CUTOUT
    if (all(greaterThan(fract(3.0 * position.xy), vec2(0.3))))
        discard;
#endif
    color = vec4(albedo * (0.2 + 0.8 * max(dot(normal, vec3(0.36, 0.8, 0.48)), 0.0)), 1.0);
}

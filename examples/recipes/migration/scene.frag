#version 450

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 albedo;
layout(location = 0) out vec4 color;

void main() {
    float sun = max(dot(normal, vec3(0.36, 0.8, 0.48)), 0.0);
    color = vec4(albedo * (0.2 + sun) * (1.0 + 3.0 * position.y * position.y), 1.0);
}

#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(vec3(smoothstep(0.9, 0.3, distance(uv, vec2(0.5)))), 1.0);
}

#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out float light;

void main() {
    light = 1.0 - distance(uv, vec2(0.5));
}

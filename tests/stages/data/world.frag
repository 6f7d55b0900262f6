#version 460
layout(location = 0) in vec3 world;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(0.5 + 0.4 * sin(world * 0.3), 1);
}

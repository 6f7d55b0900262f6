#version 450
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 tint;
layout(location = 0) out vec4 shade;
layout(push_constant) uniform Draw { vec4 rotation; float depth; } draw;

void main() {
    shade = tint;
    gl_Position = vec4(mat2(draw.rotation) * position, draw.depth, 1);
}

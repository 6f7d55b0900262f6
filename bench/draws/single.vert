#version 450

layout(set = 0, binding = 0) uniform View {
    mat4 view_projection;
};

layout(set = 1, binding = 0) uniform Material {
    vec4 base_color;
};

layout(push_constant) uniform Object {
    mat3x4 transform;
    vec4 tint;
};

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    color = tint * base_color;
    gl_Position = view_projection * vec4(vec4(position, 1.0) * transform, 1.0);
}

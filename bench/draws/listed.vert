#version 450

struct Object {
    mat3x4 transform;
    vec4 tint;
};

layout(set = 0, binding = 0) uniform View {
    mat4 view_projection;
};

layout(set = 0, binding = 1) readonly buffer Objects {
    Object objects[];
};

layout(set = 0, binding = 2) readonly buffer Materials {
    vec4 base_colors[];
};

layout(push_constant) uniform Draw {
    uint material;
};

layout(location = 0) in vec3 position;
layout(location = 1) in uint object;
layout(location = 0) out vec4 color;

void main() {
    color = objects[object].tint * base_colors[material];
    gl_Position = view_projection * vec4(vec4(position, 1.0) * objects[object].transform, 1.0);
}

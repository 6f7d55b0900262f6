#version 450

layout(push_constant) uniform Draw {
    mat4 view;
    vec4 color;
} draw;
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec3 albedo;

void main() {
    position = vertex_position;
    normal = vertex_normal;
    albedo = draw.color.rgb;
    gl_Position = draw.view * vec4(vertex_position, 1.0);
}

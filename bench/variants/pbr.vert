#version 450
#define VERTEX_STAGE
#include "pbr_interface.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_tangent;
layout(location = 3) in vec2 in_uv;
layout(location = 4) in vec4 in_color;

layout(push_constant) uniform Object {
    mat4 model;
    vec4 uv_transform;
    uint first_joint;
} object;

#ifdef SKINNING
layout(location = 5) in uvec4 in_joints;
layout(location = 6) in vec4 in_weights;
layout(set = 2, binding = 0) readonly buffer Joints { mat4 joints[]; };

mat4 skin_matrix() {
    uvec4 index = in_joints + object.first_joint;
    return joints[index.x] * in_weights.x + joints[index.y] * in_weights.y +
           joints[index.z] * in_weights.z + joints[index.w] * in_weights.w;
}
#endif

// The cofactor matrix turns normals rightly under any scale.
mat3 normal_matrix(mat3 m) {
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

void main() {
    mat4 model = object.model;
#ifdef SKINNING
    model = model * skin_matrix();
#endif
    vec4 position = model * vec4(in_position, 1.0);
    world_position = position.xyz;
    world_normal = normalize(normal_matrix(mat3(model)) * in_normal);
#ifdef NORMAL_MAP
    world_tangent = vec4(normalize(mat3(model) * in_tangent.xyz), in_tangent.w);
#endif
    uv = in_uv * object.uv_transform.xy + object.uv_transform.zw;
    color = in_color;
#ifdef HAS_SHADOWS
    shadow_position = frame.shadow_matrix * vec4(position.xyz + world_normal * 0.02, 1.0);
#endif
    gl_Position = frame.view_projection * position;
}

// The vertex stage of a `draw` pass: attributes, the object, and skinning. For example:
//
//     TwVertex vertex = tw_vertex();   // or tw_skinned_vertex()
//     gl_Position = tw_view.view_projection * vec4(vertex.position, 1.0);
//
// Attributes that a variant doesn't use are not fetched. Positions have a stream of their own.
#ifndef TW_SCENE_VERTEX_GLSL
#define TW_SCENE_VERTEX_GLSL

#include <tw/scene_draw.glsl>
#include <tw/scene_object.glsl>

layout(location = 0) in vec3 tw_in_position;
layout(location = 1) in vec3 tw_in_normal;
layout(location = 2) in vec2 tw_in_uv;
layout(location = 3) in vec4 tw_in_color;   // white where the mesh has none
layout(location = 4) in vec4 tw_in_tangent; // the bitangent is cross(normal, tangent.xyz) * w
layout(location = 5) in uvec4 tw_in_joints;
layout(location = 6) in vec4 tw_in_weights;
layout(location = 7) in uint tw_in_object; // per instance

#define tw_object tw_objects[tw_in_object]

// A row is a pose, with three texels a joint: the rows of its matrix. Row 0 is the rest pose.
layout(set = 0, binding = 9) uniform highp sampler2D tw_animation;

// In the world.
struct TwVertex {
    vec3 position, previous_position;
    vec3 normal;
    vec4 tangent;
    vec2 uv;    // under the material's scale and offset
    vec4 color; // the vertex's, times the object's tint
};

vec4 tw_tint() {
    return vec4(unpackHalf2x16(tw_object.tint.x), unpackHalf2x16(tw_object.tint.y));
}

// Takes a vertex from the mesh's space to the world.
TwVertex tw_place_vertex(vec3 position, vec3 previous_position, vec3 normal, vec3 tangent) {
    mat3x4 transform = tw_object.transform;
    mat3 rows = mat3(transform);
    // Cofactors keep normals upright under uneven scales.
    mat3 cofactors =
        mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    float handedness = dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    TwVertex vertex;
    vertex.position = vec4(position, 1.0) * transform;
    vertex.previous_position = vec4(previous_position, 1.0) * tw_object.previous_transform;
    vertex.normal = normalize(normal * cofactors) * handedness;
    vertex.tangent = vec4(normalize(tangent * rows), tw_in_tangent.w * handedness);
    vertex.uv = tw_in_uv * tw_material.uv_scale + tw_material.uv_offset;
    vertex.color = tw_in_color * tw_tint();
    return vertex;
}

TwVertex tw_vertex() {
    return tw_place_vertex(tw_in_position, tw_in_position, tw_in_normal, tw_in_tangent.xyz);
}

mat3x4 tw_joint_matrix(uint joint, int row) {
    int x = int(joint) * 3;
    return mat3x4(texelFetch(tw_animation, ivec2(x, row), 0),
                  texelFetch(tw_animation, ivec2(x + 1, row), 0),
                  texelFetch(tw_animation, ivec2(x + 2, row), 0));
}

mat3x4 tw_pose_matrix(int row) {
    return tw_joint_matrix(tw_in_joints.x, row) * tw_in_weights.x +
           tw_joint_matrix(tw_in_joints.y, row) * tw_in_weights.y +
           tw_joint_matrix(tw_in_joints.z, row) * tw_in_weights.z +
           tw_joint_matrix(tw_in_joints.w, row) * tw_in_weights.w;
}

// The object's looping clip at a time, blended between its two nearest poses.
mat3x4 tw_skin_matrix(float time) {
    int first = int(tw_object.clip & 0xffffu);
    int count = max(int(tw_object.clip >> 16), 1);
    vec2 playback = unpackHalf2x16(tw_object.playback);
    float pose = fract(time * playback.x + playback.y) * float(count);
    int before = int(pose) % count;
    float blend = fract(pose);
    return tw_pose_matrix(first + before) * (1.0 - blend) +
           tw_pose_matrix(first + (before + 1) % count) * blend;
}

TwVertex tw_skinned_vertex() {
    mat3x4 skin = tw_skin_matrix(tw_frame.time);
    mat3x4 previous_skin = tw_skin_matrix(tw_frame.time - tw_frame.delta_time);
    vec4 position = vec4(tw_in_position, 1.0);
    return tw_place_vertex(position * skin, position * previous_skin, tw_in_normal * mat3(skin),
                           tw_in_tangent.xyz * mat3(skin));
}

#endif

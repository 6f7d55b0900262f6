#version 450
// Turns a card about y to face the eye: see <tw/cloud_cards.yaml>.

#include <tw/scene_vertex.glsl>

layout(location = 0) out vec2 place; // from -1 to 1, with y up
layout(location = 1) out vec3 position;
layout(location = 2) flat out vec3 sun;   // in the card's space
layout(location = 3) flat out vec2 shape; // its width over its height, and a seed

void main() {
    vec3 center = vec4(0.0, 0.0, 0.0, 1.0) * tw_object.transform;
    vec2 size = vec2(length(vec3(1, 0, 0) * mat3(tw_object.transform)),
                     length(vec3(0, 1, 0) * mat3(tw_object.transform)));
    vec3 facing = normalize((tw_view.position - center) * vec3(1.0, 0.0, 1.0));
    mat3 axes = mat3(facing.z, 0.0, -facing.x, vec3(0.0, 1.0, 0.0), facing);
    place = 2.0 * tw_in_position.xy;
    position = center + axes * vec3(tw_in_position.xy * size, 0.0);
    sun = tw_frame.sun.direction * axes;
    shape = vec2(size.x / size.y, 97.0 * tw_object.user.w);
    gl_Position = tw_view.view_projection * vec4(position, 1.0);
}

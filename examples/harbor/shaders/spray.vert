#version 450
// Each card is a burst of spray, thrown from its object's origin over and over. The material's
// parameters are the throw, as [velocity, seconds], and [its spread, the card's final size].

#include <tw/scene_vertex.glsl>

layout(location = 0) out vec2 place; // from -1 to 1
layout(location = 1) out vec3 position;
layout(location = 2) flat out vec2 life; // its age from 0 to 1, and a seed

void main() {
    vec4 launch = tw_material.parameters[0], spread = tw_material.parameters[1];
    vec4 chance = fract(tw_object.user.w * vec4(1.0, 37.0, 613.0, 4099.0));
    float age = fract(tw_frame.time / launch.w + chance.w), seconds = age * launch.w;
    vec3 velocity = launch.xyz + spread.xyz * (2.0 * chance.xyz - 1.0);
    position = vec4(velocity * seconds, 1.0) * tw_object.transform;
    position.y -= 0.5 * 9.81 * seconds * seconds;
    position += mat3(tw_view.inverse_view) * tw_in_position * spread.w * mix(0.25, 1.0, age);
    place = 2.0 * tw_in_position.xy;
    life = vec2(age, 100.0 * chance.y);
    gl_Position = tw_view.view_projection * vec4(position, 1.0);
}

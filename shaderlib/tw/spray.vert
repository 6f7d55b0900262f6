#version 450
// Throws a card, and stretches it along its flight: see <tw/spray.yaml>.

#include <tw/scene_vertex.glsl>

layout(location = 0) out vec2 place; // from -1 to 1
layout(location = 1) out vec3 position;
layout(location = 2) flat out vec2 life; // its age from 0 to 1, and a seed

void main() {
    const float gravity = 9.81;
    vec4 launch = tw_material.parameters[0], spread = tw_material.parameters[1];
    vec4 chance = fract(tw_object.user.w * vec4(1.0, 37.0, 613.0, 4099.0));
    float age = fract(tw_frame.time / max(launch.w, 1e-3) + chance.w), seconds = age * launch.w;
    vec3 velocity = launch.xyz + spread.xyz * (2.0 * chance.xyz - 1.0);
    velocity *= mat3(tw_object.transform);
    position = vec4(0.0, 0.0, 0.0, 1.0) * tw_object.transform + velocity * seconds;
    position.y -= 0.5 * gravity * seconds * seconds;
    velocity.y -= gravity * seconds;

    vec2 flight = (mat3(tw_view.view) * velocity).xy + vec2(0.0, 1e-3), along = normalize(flight);
    vec2 corner = along * tw_in_position.x * (1.0 + 0.14 * length(flight)) +
                  vec2(-along.y, along.x) * tw_in_position.y;
    position += mat3(tw_view.inverse_view) * vec3(corner, 0.0) * spread.w * mix(0.2, 1.0, age);
    place = 2.0 * tw_in_position.xy;
    life = vec2(age, 100.0 * chance.y);
    gl_Position = tw_view.view_projection * vec4(position, 1.0);
}

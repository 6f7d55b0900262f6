#version 450
// Water, which hides its bed the more the deeper it is, and foams along the shore.

#include <tw/material.glsl>
#include <tw/noise.glsl>

float waves(vec2 point) {
    return tw_fractal_noise(point * mat2(0.6, -0.4, 0.9, 1.4) + 0.3 * tw_frame.time, 3);
}

void main() {
    vec3 bed = tw_world_position(tw_screen_uv(tw_position), TW_READ(depth).r);
    float depth = tw_position.y - bed.y, height = waves(tw_position.xz);
    vec2 slope =
        vec2(waves(tw_position.xz + vec2(0.1, 0.0)), waves(tw_position.xz + vec2(0.0, 0.1))) -
        height;
    float surf = 0.5 + 0.5 * sin(11.0 * depth + 9.0 * height + 1.5 * tw_frame.time);
    float foam = smoothstep(0.7, 0.0, depth) * (0.25 + 0.75 * surf * surf);

    TwSurface surface = tw_material_surface();
    surface.normal = normalize(vec3(-2.2 * slope.x, 1.0, -2.2 * slope.y));
    vec3 shallows = tw_material.parameters[0].rgb;
    surface.base_color = mix(mix(surface.base_color, shallows, exp(-1.1 * depth)), vec3(0.8), foam);
    surface.base_color *= 0.5 + height;
    surface.alpha = max(1.0 - exp(-1.2 * depth), foam);
    tw_out_color = tw_shade_glass(surface) * smoothstep(0.0, 0.04, depth);
}

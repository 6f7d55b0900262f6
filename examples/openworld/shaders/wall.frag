#version 450
// Masonry under soot and rain streaks, which follow the world and so hide a texture's repeats.

#include <tw/material.glsl>
#include <tw/noise.glsl>

void main() {
    TwSurface surface = tw_material_surface();
    vec2 point = vec2(tw_position.x + tw_position.z, tw_position.y);
    float soot = tw_fractal_noise(0.45 * point, 3);
    float streaks = tw_noise(point * vec2(5.0, 0.35));
    float splash = 1.0 - smoothstep(0.1, 0.5 + streaks, tw_position.y);
    surface.base_color *= mix(0.45, 1.15, soot) * mix(0.75, 1.05, streaks) * (1.0 - 0.45 * splash);
    tw_write_surface(surface);
}

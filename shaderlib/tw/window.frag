#version 450
// A pane that lights up at dusk: see <tw/window.yaml>.

#include <tw/material.glsl>

void main() {
    float dusk = 1.0 - smoothstep(0.0, sin(radians(float(DUSK))), tw_frame.sun.direction.y);
    float lit = smoothstep(1.0, 1.1, dusk + tw_color.a);
    // The share of this pixel that each bar covers, so that distant bars fade and don't flicker.
    vec2 from_bar = tw_uv - vec2(0.5, 0.35), reach = float(BARS) * vec2(1.0, 0.6);
    vec2 pixel = max(fwidth(tw_uv), 1e-5);
    vec2 bars = (clamp(from_bar + 0.5 * pixel, -reach, reach) -
                 clamp(from_bar - 0.5 * pixel, -reach, reach)) / pixel;
    float glass = (1.0 - bars.x) * (1.0 - bars.y);

    TwSurface surface = tw_surface(tw_position, normalize(tw_normal));
    surface.base_color = mix(vec3(0.5), tw_material.base_color.rgb, glass);
    surface.roughness = tw_material.roughness;
    surface.emission = tw_material.emission * tw_color.rgb * (lit * glass);
    tw_write_surface(surface);
}

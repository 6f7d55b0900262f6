#version 450
// A pane with glazing bars, whose lamp comes on as the sun sinks. Its tint is the lamp's colour,
// and the tint's alpha how early it is lit.

#include <tw/material.glsl>

void main() {
    float dusk = 1.0 - smoothstep(0.0, 0.3, tw_frame.sun.direction.y);
    float lit = smoothstep(1.0, 1.1, dusk + tw_color.a);
    vec2 from_middle = abs(tw_uv - vec2(0.5, 0.35));
    float glass = step(0.04, from_middle.x) * step(0.025, from_middle.y);

    TwSurface surface = tw_surface(tw_position, normalize(tw_normal));
    surface.base_color = mix(vec3(0.5), tw_material.base_color.rgb, glass);
    surface.roughness = tw_material.roughness;
    surface.emission = tw_material.emission * tw_color.rgb * (lit * glass);
    tw_write_surface(surface);
}

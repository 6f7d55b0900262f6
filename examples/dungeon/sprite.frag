#version 450
// Fire, smoke and magic. Each hides the scene by the material's colour, adds its emission, and
// fades where it comes near the scene's depth.

#include <tw/material.glsl>
#include <tw/noise.glsl>

layout(location = 6) flat in float seed;

// From -1 to 1 across the card, with y up.
vec2 point = vec2(2.0, -2.0) * (tw_uv - 0.5);

// Each gives how thick it is, and how brightly it glows.
vec2 flame() {
    float height = 1.0 - tw_uv.y;
    vec2 flow = vec2(point.x * 1.7 + 40.0 * seed, height * 4.5 - 4.0 * tw_frame.time);
    float side = point.x + height * (tw_fractal_noise(flow + 17.0, 2) - 0.5);
    float body = 1.0 - length(vec2(side * (1.1 + 0.5 * height), (height - 0.2) * 1.15));
    float turbulence = tw_fractal_noise(vec2(side * 4.5 + 40.0 * seed, flow.y), 3);
    float heat = max(body - turbulence * turbulence * (0.7 + 1.2 * height) - 0.08, 0.0) *
                 smoothstep(0.0, 0.2, height);
    return vec2(smoothstep(0.0, 0.25, heat), 0.1 * smoothstep(0.0, 0.1, heat) + 1.8 * heat * heat);
}

vec2 smoke() {
    float billow = tw_fractal_noise(point * 1.8 + 60.0 * seed + 0.1 * tw_frame.time, 4);
    return vec2(smoothstep(1.0, 0.0, length(point)) * smoothstep(0.2, 0.8, billow), 0.0);
}

vec2 vortex() {
    float radius = length(point), angle = 5.0 * radius + tw_frame.time;
    vec2 swirled = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * point;
    float wisps = tw_fractal_noise(swirled * 3.0, 4), disc = smoothstep(1.0, 0.9, radius);
    return disc * vec2(1.0, pow(wisps, 4.0) * (0.3 + 5.0 * radius * radius));
}

vec2 glow() {
    float nearness = max(1.0 - length(point), 0.0);
    return vec2(nearness * nearness * nearness);
}

void main() {
#if defined(KIND_FLAME)
    vec2 shape = flame();
#elif defined(KIND_SMOKE)
    vec2 shape = smoke();
#elif defined(KIND_VORTEX)
    vec2 shape = vortex();
#else
    vec2 shape = glow();
#endif
    float behind = -tw_view_position(tw_screen_uv(tw_position), TW_READ(depth).r).z;
    float softness = max(tw_material.parameters[1].x, 0.1); // in metres
    float fade = smoothstep(0.0, softness, behind - tw_view_depth(tw_position)) * tw_color.a;
    float alpha = tw_material.base_color.a * shape.x;
    // Hotter parts are yellower as well as brighter.
    vec3 light = tw_material.emission * shape.y * vec3(1.0, 1.0 + 5.0 * min(shape.y, 1.0), 1.0);
    light += tw_material.base_color.rgb * alpha;
    tw_out_color = vec4(light * tw_color.rgb * tw_frame.exposure, alpha) * fade;
}

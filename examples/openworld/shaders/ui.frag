#version 450
// The player's portrait and gauges, and a map of the lights ahead. The unit is a hundredth of the
// screen's height, and y points down.

#include <tw/canvas.glsl>
#include <tw/filters.glsl>
#include <tw/scene.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color; // premultiplied

const vec4 ink = vec4(0.8, 0.85, 0.9, 1.0), panel = vec4(0.002, 0.005, 0.01, 0.85);
const vec4 teal = vec4(0.05, 0.7, 0.55, 1.0), orange = vec4(0.9, 0.3, 0.04, 1.0);
const float radius = 8.5;

void draw_dial(inout TwCanvas canvas, vec2 point, vec4 paint) {
    tw_fill(canvas, length(point) - radius - 0.6, panel);
    tw_fill(canvas, length(point) - radius, paint);
    tw_fill(canvas, abs(length(point) - radius) - 0.08, 0.6 * ink);
}

void draw_gauge(inout TwCanvas canvas, vec2 point, float share, vec4 paint) {
    const float width = 16.0;
    tw_fill(canvas, tw_segment(point, vec2(0.0), vec2(width, 0.0)) - 0.6, panel);
    tw_fill(canvas, tw_segment(point, vec2(0.0), vec2(share * width, 0.0)) - 0.3, paint);
}

void draw_player(inout TwCanvas canvas, vec2 point) {
    const uvec3 name[] = uvec3[](TW_C, TW_O, TW_U, TW_R, TW_I, TW_E, TW_R);
    draw_dial(canvas, point, vec4(TW_SAMPLE(portrait, 0.5 + 0.5 * point / radius).rgb, 1.0));
    tw_fill(canvas, TW_TEXT(point - vec2(16.4, 1.8), name, 1.6), ink);
    draw_gauge(canvas, point - vec2(11.2, 4.3), 0.85, teal);
    draw_gauge(canvas, point - vec2(11.2, 6.0), 0.55, orange);
}

// The camera is near the bottom, looking up the dial.
void draw_map(inout TwCanvas canvas, vec2 point) {
    const float units_per_metre = 0.17;
    vec2 ahead = -normalize(tw_view.inverse_view[2].xz), from_camera = point - vec2(0.0, 6.5);
    mat2 to_dial = mat2(-ahead.y, -ahead.x, ahead.x, -ahead.y) * units_per_metre;
    draw_dial(canvas, point, vec4(0.0));
    for (uint i = 0u; i < tw_frame.light_count; i++) {
        TwLight light = tw_punctual.lights[i];
        float spot = distance(from_camera, to_dial * (light.position - tw_view.position).xz) - 0.16;
        vec3 hue = light.color / max(max(light.color.r, light.color.g), max(light.color.b, 1e-6));
        tw_fill(canvas, max(spot, length(point) - radius + 0.2), vec4(hue, 1.0));
    }
    tw_fill(canvas, max(abs(from_camera.x) - 0.4 * from_camera.y, from_camera.y - 1.2), ink);
}

void main() {
    vec2 screen = 100.0 * vec2(tw_frame.extent.x * tw_frame.extent.w, 1.0), point = uv * screen;
    TwCanvas canvas = tw_canvas(100.0 * tw_frame.extent.w);
    if (point.y > 77.0 && point.x < 42.0)
        draw_player(canvas, point - vec2(12.5, 87.5));
    if (distance(point, screen - 12.5) < radius + 2.0)
        draw_map(canvas, point - screen + 12.5);
    color = canvas.color;
}

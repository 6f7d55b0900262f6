#version 450
// A head-up display drawn from distances to shapes: a compass, a radar of the scene's lights, and a
// name plate. Its unit is a hundredth of the screen's height, and y points down.

#include <tw/scene.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color; // premultiplied

const vec4 ink = vec4(0.92, 0.92, 0.9, 1.0);
const vec4 accent = vec4(1.0, 0.5, 0.12, 1.0);
const vec4 panel = vec4(0.004, 0.007, 0.014, 0.8);

// A letter is up to seven points on a grid 4 wide and 6 high, joined in order. Each is a hex digit
// of x and of y, and both numbers begin with a 1 that marks their length.
const uvec2 E = uvec2(0x14003004, 0x10033366), G = uvec2(0x1400442, 0x1006633);
const uvec2 H = uvec2(0x1000444, 0x1063306), I = uvec2(0x1132213, 0x1000666);
const uvec2 L = uvec2(0x1004, 0x1066), N = uvec2(0x10044, 0x16060);
const uvec2 R = uvec2(0x10044024, 0x16003336), S = uvec2(0x1400440, 0x1003366);
const uvec2 T = uvec2(0x10422, 0x10006), W = uvec2(0x101234, 0x106260);

float pixel_size;

// Lays `paint` over the picture where `outside` is negative.
void fill(float outside, vec4 paint) {
    paint *= clamp(0.5 - outside / pixel_size, 0.0, 1.0);
    color = paint + color * (1.0 - paint.a);
}

float segment(vec2 point, vec2 from, vec2 to) {
    vec2 along = to - from;
    return distance(point, from + along * clamp(dot(point - from, along) / dot(along, along), 0, 1));
}

float rounded_box(vec2 point, vec2 half_size, float radius) {
    vec2 past = abs(point) - half_size + radius;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
}

// `point` is from the letter's centre.
float letter(vec2 point, uvec2 strokes, float height) {
    float nearest = 1e3;
    point = point * 6.0 / height + vec2(2.0, 3.0);
    for (; strokes.x >= 0x100u; strokes >>= 4)
        nearest = min(nearest, segment(point, vec2(strokes & 15u), vec2((strokes >> 4) & 15u)));
    return (nearest - 0.42) * height / 6.0;
}

void draw_name_plate(vec2 point) {
    const uvec2 name[] = uvec2[](T, I, L, E, W, R, I, G, H, T);
    float plate = rounded_box(point, vec2(18.5, 3.6), 1.2);
    fill(plate, panel);
    if (plate > 0.0)
        return;
    vec2 tile = point + vec2(14.6, 0.0);
    fill(rounded_box(abs(tile) - 0.92, vec2(0.76), 0.22), tile.x > 0 && tile.y < 0 ? accent : ink);
    float column = (point.x + 10.8) / 2.7;
    int index = clamp(int(column), 0, name.length() - 1);
    fill(letter(vec2((column - float(index) - 0.5) * 2.7, point.y), name[index], 2.3), ink);
}

// `heading` is in turns, clockwise from north, which is -z.
void draw_compass(vec2 point, float heading) {
    const uvec2 names[] = uvec2[](N, E, S, W);
    const float spacing = 4.0, marks = 24.0;
    float fade = 1.0 - smoothstep(16.0, 32.0, abs(point.x));
    fill(abs(point.y) - 2.0, 0.6 * fade * panel);
    float mark = heading * marks + point.x / spacing;
    vec2 from_mark = vec2((mark - round(mark)) * spacing, point.y);
    int index = int(round(mark) + 2.0 * marks);
    if (index % 6 == 0)
        fill(letter(from_mark, names[index / 6 % 4], 1.9), fade * ink);
    else
        fill(rounded_box(from_mark, vec2(0.09, index % 3 == 0 ? 0.9 : 0.45), 0.09), fade * ink);
    fill(max(abs(point.x) + 2.3 - point.y, point.y - 3.2), accent);
}

// The camera is near the bottom, looking up the dial. `ahead` is its direction on the ground.
void draw_radar(vec2 point, vec2 ahead) {
    const float radius = 9.0, units_per_metre = 0.55;
    float dial = length(point) - radius;
    fill(dial, panel);
    fill(abs(dial) - 0.08, 0.5 * ink);
    if (dial > 1.0)
        return;
    vec2 from_camera = point - vec2(0.0, 0.7 * radius);
    float sight = abs(from_camera.x) + from_camera.y / abs(tw_view.projection[0][0]);
    fill(max(sight, dial), 0.035 * ink);
    fill(max(abs(mod(length(from_camera) + 2.0, 4.0) - 2.0) - 0.04, dial), 0.1 * ink);
    fill(length(from_camera) - 0.5, ink);

    mat2 to_dial = mat2(-ahead.y, -ahead.x, ahead.x, -ahead.y);
    for (uint i = 0u; i < tw_frame.light_count; i++) {
        TwLight light = tw_punctual.lights[i];
        vec2 place = to_dial * (light.position.xz - tw_view.position.xz) * units_per_metre;
        vec3 hue = light.color / max(max(light.color.r, light.color.g), max(light.color.b, 1e-6));
        fill(max(distance(from_camera, place) - 0.45, dial), vec4(hue, 1.0));
    }
    fill(distance(point, radius * normalize(to_dial * tw_frame.sun.direction.xz)) - 0.6, accent);
}

void main() {
    vec2 screen = 100.0 * vec2(tw_frame.extent.x * tw_frame.extent.w, 1.0);
    vec2 point = uv * screen;
    vec2 ahead = -normalize(tw_view.inverse_view[2].xz);
    pixel_size = 100.0 * tw_frame.extent.w;
    color = vec4(0.0);
    if (point.y < 12.0)
        draw_compass(point - vec2(0.5 * screen.x, 5.5), atan(ahead.x, -ahead.y) / 6.2831853);
    draw_name_plate(point - vec2(22.5, 92.4));
    draw_radar(point - screen + 13.0, ahead);
}

#version 450
// Glass with a room behind it, traced in the shader: a whole building's insides are one box, with
// texture coordinates in metres. The material's parameters are
//
//     0   a room's width, height and depth, and the share of rooms that are lit
//     1   the glass's least and greatest height in a room, a pane's width, and a frame's
//     2   x: 1 for a public room, in place of a home with curtains; y: the share with shelves

#include <tw/canvas.glsl>
#include <tw/material.glsl>
#include <tw/noise.glsl>

layout(location = 6) flat in vec4 user;

#define room_size tw_material.parameters[0].xyz
#define lit_share tw_material.parameters[0].w
#define glazing tw_material.parameters[1]
#define shelved_share tw_material.parameters[2].y
#define is_shop (tw_material.parameters[2].x > 0.0)

ivec2 room;

float random(int use) {
    return tw_hash(room + ivec2(0, 977 * use));
}

vec3 hue(float turn) {
    return 0.5 + 0.5 * cos(6.2831853 * (turn + vec3(0.0, 0.33, 0.67)));
}

// Rows of goods. `point` is in metres, along a wall and up from the floor.
vec3 shelves(vec2 point) {
    vec2 place = point / vec2(0.17, 0.45);
    float item = tw_hash(room * 31 + ivec2(floor(place)));
    vec2 within = fract(place);
    if (within.y < 0.1)
        return vec3(0.8);
    bool stocked = within.x > 0.2 && within.y < 0.3 + 0.6 * item;
    vec3 wrapping = mix(hue(random(2) + 0.4 * fract(17.0 * item)), vec3(0.6), 0.2) * item * item;
    return stocked ? wrapping : vec3(0.6, 0.42, 0.25) * pow(within.y, 3.0);
}

// A row of framed prints above a tiled dado.
vec3 posters(vec2 point, vec3 paint) {
    vec2 tile = fract(5.0 * point);
    if (point.y < 1.5)
        return 0.04 + 0.08 * hue(random(2)) * step(0.1, min(tile.x, tile.y));
    vec2 within = vec2(mod(point.x, 1.17) - 0.585, point.y - 2.15);
    float outside = tw_box(within, vec2(0.3, 0.4), 0.0);
    float which = random(30 + int(point.x / 1.17));
    float figure = step(0.5, tw_noise(4.0 * within + 90.0 * which));
    vec3 print = mix(0.12 * hue(which), mix(hue(which + 0.15), vec3(0.7), 0.6), figure);
    return outside > 0.0 ? 0.36 * paint : outside > -0.04 ? vec3(0.02) : print;
}

vec3 wall_color(vec2 point) {
    vec3 paint = mix(vec3(0.65, 0.55, 0.4), hue(random(1)), 0.15);
    if (point.y < 0.9)
        return 0.3 * paint;
    if (is_shop && random(20) < shelved_share)
        return point.y < 2.7 && mod(point.x, 2.38) > 0.68 ? shelves(point) : 0.25 * paint;
    if (is_shop)
        return posters(point, paint);
    vec2 from_picture = abs(vec2(mod(point.x + 3.0 * random(2), 2.3) - 1.0, point.y - 1.9));
    return all(lessThan(from_picture, vec2(0.35, 0.45))) ? 0.1 + 0.1 * hue(random(3)) : paint;
}

// What a ray sees. `start` is on the glass, in metres from the room's lower left corner.
vec3 look_inside(vec2 start, vec3 ray) {
    vec3 to_sides = (step(0.0, ray) * room_size - vec3(start, 0.0)) / ray;
    float nearest = min(to_sides.x, min(to_sides.y, to_sides.z));
    vec3 hit = vec3(start, 0.0) + ray * nearest;
    vec3 color = nearest != to_sides.y ? wall_color(vec2(hit.x + hit.z, hit.y))
                 : ray.y > 0.0         ? vec3(0.55)
                                       : vec3(0.25, 0.15, 0.08);
    vec3 from_lamp = hit - room_size * vec3(0.3 + 0.4 * random(4), 0.85, 0.4);
    return color * (0.12 + 3.0 / (1.0 + dot(from_lamp, from_lamp)));
}

// Pendant lamps, a counter and customers, all on a plane a little way behind the glass.
vec3 furnish_shop(vec3 inside, vec2 start, vec3 ray) {
    vec2 point = start + ray.xy / ray.z * 1.1;
    if (point.x < 0.0 || point.x > room_size.x)
        return inside;
    vec2 from_lamp = vec2(mod(point.x, 1.2) - 0.6, point.y - 2.45);
    if (length(from_lamp) < 0.13)
        return vec3(from_lamp.y < 0.0 ? 9.0 : 0.02);
    float who = random(10 + int(point.x / 0.75));
    vec2 from_neck = vec2(mod(point.x, 0.75) - 0.375, point.y - 1.35 - 0.6 * who);
    float person = min(length(from_neck * vec2(1.2, 1.0) - vec2(0.0, 0.11)) - 0.125,
                       tw_box(from_neck + vec2(0.0, 0.8), vec2(0.22, 0.79), 0.15));
    if (who < 0.35 && person < 0.0)
        return 0.004 + 0.012 * hue(9.0 * who);
    if (point.y < 1.05)
        return vec3(0.12, 0.05, 0.02) * (point.y > 0.99 ? 5.0 : point.y * point.y);
    return from_lamp.y > 0.0 && abs(from_lamp.x) < 0.01 ? vec3(0.02) : inside;
}

vec3 draw_curtains(vec3 inside, vec2 point) {
    vec2 share = point / room_size.xy;
    if (random(5) < 0.4) {
        float slats = 0.75 + 0.25 * sin(70.0 * point.y);
        return share.y > 0.4 + 0.5 * random(6) ? vec3(0.55 * slats * share.y) : inside;
    }
    float folds = 0.7 + 0.3 * sin(38.0 * point.x + 2.0 * sin(11.0 * point.x));
    vec3 cloth = mix(vec3(0.5), hue(random(7)), 0.3) * folds * share.y;
    return abs(share.x - 0.5) > 0.3 * random(6) ? mix(cloth, inside, 0.15) : inside;
}

vec3 room_light(vec2 point, vec3 ray) {
    // Whole stretches of a floor tend to be lit or dark together.
    float together = tw_hash(ivec2(room.x >> 2, room.y) + 5000);
    if (mix(random(0), together, 0.4) > lit_share)
        return vec3(0.0);
    float warmth = random(8);
    vec3 lamp = warmth < 0.2 ? vec3(0.55, 0.8, 1.0)
                             : mix(vec3(1.0, 0.8, 0.55), vec3(1.0, 0.48, 0.16), warmth);
    vec3 inside = look_inside(point, ray);
    return lamp * (is_shop ? furnish_shop(inside, point, ray)
                           : draw_curtains(inside, point) * (0.25 + random(9)));
}

void main() {
    TwSurface surface = tw_material_surface();
    vec2 place = vec2(tw_uv.x, -tw_uv.y) / room_size.xy;
    vec2 point = fract(place) * room_size.xy;
    int side = int(round(2.0 * surface.normal.x + 5.0 * surface.normal.z));
    room = ivec2(floor(place)) + ivec2(64 * side, int(user.w * 4096.0) * 64);

    float from_mullion = abs(fract(point.x / glazing.z + 0.5) - 0.5) * glazing.z;
    float from_rail = min(min(point.y - glazing.x, glazing.y - point.y),
                          abs(point.y - glazing.y + 0.55));
    if (min(from_mullion, from_rail) > 0.5 * glazing.w && abs(surface.normal.y) < 0.5) {
        mat3 to_room = transpose(mat3(tw_tangent.xyz, vec3(0.0, 1.0, 0.0), -surface.normal));
        vec3 ray = to_room * normalize(tw_position - tw_view.position) + 1e-6;
        surface.emission = tw_material.emission * room_light(point, ray);
        surface.base_color = vec3(0.01, 0.015, 0.02);
        surface.roughness = 0.12;
    }
    tw_write_surface(surface);
}

#version 450
// The head-up display, at the screen's own size. Its unit is a hundredth of the screen's height.

#include <tw/canvas.glsl>
#include <tw/noise.glsl>
#include <tw/view.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

const vec4 ink = vec4(0.8, 0.7, 0.5, 1.0), iron = vec4(0.006, 0.005, 0.006, 1.0);
const vec4 amber = vec4(0.9, 0.42, 0.08, 1.0);
const vec3 blood = vec3(0.55, 0.012, 0.008), mana = vec3(0.015, 0.1, 0.65);

TwCanvas canvas;

// A dark plate with a drop shadow, in a brass rim that is lit from above.
void draw_plate(float shape, float upward) {
    tw_fill(canvas, -canvas.pixel_size, vec4(0.0, 0.0, 0.0, 0.6 * smoothstep(1.6, 0.0, shape)));
    tw_fill(canvas, shape, iron);
    tw_fill(canvas, abs(shape) - 0.13, vec4(vec3(0.3, 0.19, 0.07) * (1.0 + 0.7 * upward), 1.0));
}

void draw_orb(vec2 point, vec3 liquid, float level) {
    const float radius = 6.6;
    float ball = length(point) - radius;
    float studs = 0.35 * smoothstep(0.75, 1.0, cos(8.0 * atan(point.y, point.x)));
    draw_plate(ball - 1.0 - studs, -point.y / 8.0);
    draw_plate(ball - 0.1, point.y / 8.0);
    point /= radius;
    float bulge = sqrt(max(1.0 - dot(point, point), 0.0));
    float swirl = tw_fractal_noise(point * 3.0 / (0.6 + bulge) + 0.4 * tw_frame.time, 3);
    float dry =
        radius * (1.0 - 2.0 * level - point.y) + 0.15 * sin(5.0 * point.x + 3.0 * tw_frame.time);
    float shade = (0.1 + bulge * bulge) * (0.1 + 2.2 * swirl * swirl) + exp(-4.0 * abs(dry));
    tw_fill(canvas, max(ball, dry), vec4(liquid * shade, 1.0));
    float glint = smoothstep(0.36, 0.0, length((point - vec2(-0.3, -0.58)) * vec2(0.8, 1.5)));
    tw_fill(canvas, ball, vec4(0.4 * glint * glint));
}

// A flame, a bolt, a sword, a snowflake and a flask.
float icon(vec2 point, int skill) {
    if (skill == 0) {
        point.x += 0.22 * sin(2.6 * point.y) * step(point.y, 0.0);
        float drop = tw_segment(point, vec2(0.0, -1.7), vec2(0.0, 0.6)) -
                     0.5 * clamp(point.y + 1.7, 0.0, 2.3);
        return max(drop, 0.45 - tw_segment(point, vec2(0.0, 0.9), vec2(0.0, 2.0)));
    }
    if (skill == 1) {
        point *= point.x + 0.45 * point.y > 0.0 ? -1.0 : 1.0;
        return max(point.y - 0.35, 0.8 * (-point.x - 0.8 * point.y - 0.65));
    }
    if (skill == 2)
        return min(tw_segment(point, vec2(-1.4, 1.4), vec2(1.4, -1.4)) - 0.22,
                   tw_segment(point, vec2(-1.2, 0.1), vec2(-0.1, 1.2)) - 0.16);
    if (skill == 3) {
        float angle = abs(mod(atan(point.x, point.y), 1.0472) - 0.5236);
        point = length(point) * vec2(cos(angle), sin(angle));
        return min(tw_segment(point, vec2(0.0), vec2(1.7, 0.0)),
                   tw_segment(point, vec2(0.9, 0.0), vec2(1.35, 0.45))) - 0.11;
    }
    return min(distance(point, vec2(0.0, 0.55)) - 1.15,
               tw_box(point + vec2(0.0, 0.9), vec2(0.4, 0.8), 0.1));
}

void draw_skills(vec2 point) {
    const vec3 hues[] = vec3[](vec3(1.0, 0.25, 0.03), vec3(0.45, 0.25, 1.0), vec3(0.6, 0.55, 0.45),
                               vec3(0.12, 0.55, 1.0), vec3(0.15, 0.7, 0.15));
    draw_plate(tw_box(point, vec2(21.0, 4.2), 0.6), -point.y / 4.0);
    int skill = tw_column(point.x, hues.length(), 6.6);
    point = tw_from_column(point, hues.length(), 6.6);
    float slot = tw_box(point, vec2(2.75), 0.4), sign = icon(point, skill);
    tw_fill(canvas, slot, vec4(hues[skill] * (0.015 + 0.16 * exp(-1.8 * max(sign, 0.0))), 1.0));
    tw_fill(canvas, sign, vec4(mix(hues[skill], vec3(1.0), 0.18 - 0.09 * point.y), 1.0));
    // The first has just been cast, and is cooling down.
    float turn = atan(-point.x, point.y) / 6.2831853 + 0.5;
    if (skill == 0 && turn > fract(0.7 + 0.2 * tw_frame.time))
        tw_fill(canvas, slot, vec4(0.0, 0.0, 0.0, 0.7));
    tw_fill(canvas, abs(slot) - 0.07, 0.3 * ink);
    tw_fill(canvas, tw_box(point - vec2(0.0, 2.9), vec2(0.9, 0.95), 0.3), iron);
    tw_fill(canvas, tw_glyph(point - vec2(0.0, 2.9), tw_digit(skill + 1), 1.1), ink);
}

void draw_enemy_health(vec2 point, float level) {
    const uvec3 name[] =
        uvec3[](TW_B, TW_O, TW_N, TW_E, TW_SPACE, TW_W, TW_A, TW_R, TW_D, TW_E, TW_N);
    draw_plate(max(abs(point.y) - 1.5, 0.7 * (abs(point.x) + abs(point.y) - 24.0)), -point.y / 1.5);
    float bar = max(abs(point.y) - 1.1, 0.7 * (abs(point.x) + abs(point.y) - 23.4));
    tw_fill(canvas, max(bar, point.x - 46.0 * (level - 0.5)),
            vec4(blood * (0.4 - 0.25 * point.y), 1.0));
    tw_fill(canvas, TW_TEXT(point, name, 1.3), ink);
}

void draw_map_title(vec2 point) {
    const uvec3 name[] = uvec3[](TW_T, TW_H, TW_E, TW_SPACE, TW_D, TW_R, TW_O, TW_W, TW_N, TW_E,
                                 TW_D, TW_SPACE, TW_K, TW_E, TW_E, TW_P);
    draw_plate(max(abs(point.y) - 2.8, 0.7 * (abs(point.x) + abs(point.y) - 24.0)), -point.y / 2.8);
    tw_fill(canvas, TW_TEXT(point, name, 2.2), ink);
}

void draw_quest(vec2 point) {
    const uvec3 title[] = uvec3[](TW_Q, TW_U, TW_E, TW_S, TW_T);
    const uvec3 task[] = uvec3[](TW_S, TW_E, TW_A, TW_L, TW_SPACE, TW_T, TW_H, TW_E, TW_SPACE, TW_G,
                                 TW_A, TW_T, TW_E);
    draw_plate(tw_box(point, vec2(14.0, 4.8), 0.8), -point.y / 4.8);
    tw_fill(canvas, TW_TEXT(point + vec2(0.0, 2.0), title, 1.4), amber);
    tw_fill(canvas, TW_TEXT(point - vec2(0.0, 1.5), task, 1.7), ink);
}

// A name's plate, over a pin that stands at `point`'s origin.
void draw_pin(vec2 point, int letters) {
    draw_plate(tw_box(point + vec2(0.0, 3.6), vec2(0.7 * float(letters) + 1.2, 1.6), 0.5),
               -(point.y + 3.6) / 1.6);
    float diamond = 0.7 * (1.3 * abs(point.x) + abs(point.y + 0.9) - 1.0);
    tw_fill(canvas, diamond - 0.15, iron);
    tw_fill(canvas, diamond, amber);
}

// The scene's parameters say where the places are.
void draw_places(vec2 screen) {
    const uvec3 chapel[] =
        uvec3[](TW_S, TW_U, TW_N, TW_K, TW_E, TW_N, TW_SPACE, TW_C, TW_H, TW_A, TW_P, TW_E, TW_L);
    const uvec3 ferry[] = uvec3[](TW_F, TW_E, TW_R, TW_R, TW_Y);
    for (int i = 0; i < 2; i++) {
        vec4 place = tw_frame.parameters[i];
        vec2 point = (uv - tw_screen_uv(place.xyz)) * screen, text = point + vec2(0.0, 3.6);
        if (place.w > 0.0 && length(point) < 14.0) {
            draw_pin(point, i == 0 ? chapel.length() : ferry.length());
            tw_fill(canvas, i == 0 ? TW_TEXT(text, chapel, 1.4) : TW_TEXT(text, ferry, 1.4), ink);
        }
    }
}

void draw_compass(vec2 point) {
    float dial = length(point) - 6.5;
    draw_plate(dial, -point.y / 6.5);
    tw_fill(canvas, abs(dial + 0.8) - 0.04, 0.3 * ink);
    vec2 north = normalize((mat3(tw_view.view) * vec3(0.0, 0.0, -1.0)).xy * vec2(1.0, -1.0) + 1e-6);
    vec2 turned = vec2(dot(point, vec2(-north.y, north.x)), dot(point, north)),
         folded = abs(turned);
    float star = min(folded.x + 0.2 * folded.y, folded.y + 0.2 * folded.x) - 0.7;
    tw_fill(canvas, star,
            vec4(ink.rgb * (turned.x * turned.y * (folded.x - folded.y) > 0.0 ? 0.8 : 0.2), 1.0));
    tw_fill(canvas, tw_glyph(point - 4.6 * north, TW_N, 1.2), ink);
}

void main() {
    vec2 screen = 100.0 * vec2(tw_frame.extent.x * tw_frame.extent.w, 1.0);
    vec2 point = uv * screen - vec2(0.5 * screen.x, 0.0);
    canvas = tw_canvas(100.0 * tw_frame.extent.w);
#if MAP
    draw_places(screen);
    if (point.y < 12.0)
        draw_map_title(point - vec2(0.0, 6.0));
    else if (point.y > 78.0 && point.x < 0.0)
        draw_quest(point - vec2(18.5 - 0.5 * screen.x, 90.7));
    else if (point.y > 78.0)
        draw_compass(point - vec2(0.5 * screen.x - 11.0, 89.0));
#else
    if (point.y < 8.0)
        draw_enemy_health(point - vec2(0.0, 4.0), 0.72);
    if (point.y > 80.0 && abs(point.x) < 37.0) {
        bool left = point.x < 0.0;
        draw_skills(point - vec2(0.0, 94.0));
        draw_orb(point - vec2(left ? -25.5 : 25.5, 91.0), left ? blood : mana, left ? 0.8 : 0.45);
    }
#endif
    color = canvas.color;
}

#version 450
// A pixel shows the mean along its own streak, under whatever passes in front of it. Each leaves
// out what belongs to the other, so nothing smears over a sharp object that is nearer, and a sharp
// object smears nothing. See <tw/motion_blur.yaml>.

#include <tw/motion_blur.glsl>

#include <tw/noise.glsl>

layout(location = 0) out vec4 color;

struct Point {
    ivec2 pixel;
    vec2 streak;
    float nearness;
};

Point point_at(vec2 position, vec2 size) {
    vec2 pixel = clamp(floor(position), vec2(0.0), size - 1.0), uv = (pixel + 0.5) / size;
    float stored = TW_SAMPLE(depth, uv).r;
    return Point(ivec2(pixel), tw_streak_at(uv, stored, size), tw_nearness(uv, stored));
}

// From 0 to 1. What moves along with the centre counts as a part of it, however near it is.
float in_front(Point tap, Point center) {
    float apart = min(distance(tap.streak, center.streak), distance(tap.streak, -center.streak));
    float allowed = 0.25 + 0.2 * length(center.streak);
    return tap.nearness > 1.002 * center.nearness ? smoothstep(allowed, 2.0 * allowed, apart) : 0.0;
}

// From -1 to 1.
float along(int tap, float noise) {
    return 2.0 * (float(tap) + noise) / float(TAPS) - 1.0;
}

vec3 own_light(Point center, vec2 size, float noise) {
    vec4 sum = 1e-3 * vec4(TW_FETCH(source, center.pixel).rgb, 1.0);
    for (int i = 0; i < TAPS; i++) {
        Point tap = point_at(gl_FragCoord.xy + center.streak * along(i, noise), size);
        sum += vec4(TW_FETCH(source, tap.pixel).rgb, 1.0) * (1.0 - in_front(tap, center));
    }
    return sum.rgb / sum.a;
}

// Premultiplied by the share of the time for which it covers the pixel.
vec4 passing_light(Point center, vec2 longest, vec2 size, float noise) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < TAPS; i++) {
        float offset = along(i, noise);
        Point tap = point_at(gl_FragCoord.xy + longest * offset, size);
        // A slower point reaches less far, and stays longer.
        float speed = abs(dot(tap.streak, longest)) / dot(longest, longest);
        if (speed > abs(offset) && dot(tap.streak, tap.streak) > 0.25)
            sum += vec4(TW_FETCH(source, tap.pixel).rgb, 1.0) *
                   (in_front(tap, center) / (max(speed, 0.25) * float(TAPS)));
    }
    return sum / max(sum.a, 1.0);
}

void main() {
    vec2 size = vec2(textureSize(TW_TEXTURE(source), 0));
    Point center = point_at(gl_FragCoord.xy, size);
    vec2 longest = TW_FETCH(tiles, center.pixel / 16).xy;
    float noise = tw_pixel_noise(gl_FragCoord.xy);
    color = TW_FETCH(source, center.pixel);
    if (dot(center.streak, center.streak) > 0.25)
        color.rgb = own_light(center, size, noise);
    if (dot(longest, longest) > 0.25) {
        vec4 passing = passing_light(center, longest, size, noise);
        color.rgb = color.rgb * (1.0 - passing.a) + passing.rgb;
    }
}

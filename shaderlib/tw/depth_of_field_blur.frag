#version 450
// A texel shows the mean over its own circle of confusion, under the nearer points whose circles
// cover it. Each leaves out what belongs to the other, so sharp objects have no halo. The result is
// premultiplied, and lets the sharp picture through. See <tw/depth_of_field.yaml>.

#include <tw/depth_of_field.glsl>

layout(location = 0) out vec4 blurred;

const float golden_angle = 2.39996323;
const mat2 turn = mat2(cos(golden_angle), sin(golden_angle), -sin(golden_angle), cos(golden_angle));

// Shrinking and enlarging again blur as much as a circle of this radius does, so the discs are
// smaller by as much variance. Their radii are in texels.
const float inherent = SHRINK == 1 ? 0.5 : float(SHRINK);

float disc_radius(float confusion) {
    return sqrt(max(confusion * confusion - inherent * inherent, 0.0)) / float(SHRINK);
}

// About one for each texel.
int tap_count(float radius) {
    return min(int(3.2 * radius * radius) + 6, TAPS);
}

// The tap at `distance` in a disc of `radius`. It is filtered, unless that would mix two surfaces.
// Filtering blurs too, so it then moves inward.
vec4 tap_at(vec2 direction, float distance, float radius) {
    vec2 texel = TW_TEXEL_SIZE(small), position = gl_FragCoord.xy + direction * distance;
    float inward = sqrt(max(1.0 - 0.67 / (radius * radius), 0.3));
    vec2 filtered = gl_FragCoord.xy + direction * (distance * inward);
    vec4 radii = textureGather(TW_TEXTURE(small), floor(filtered + 0.5) * texel, 3);
    vec2 low = min(radii.xy, radii.zw), high = max(radii.xy, radii.zw);
    bool mixed = tw_in_front(min(low.x, low.y), max(high.x, high.y)) > 0.0;
    return TW_SAMPLE(small, (mixed ? floor(position) + 0.5 : filtered) * texel);
}

// A nearer tap's light, times the share of the pixel that it covers. It stands for `area` texels,
// over pi, and its light is spread evenly over its own disc.
vec4 covering(vec4 tap, float own_radius, float distance, float area) {
    float radius = disc_radius(tap.a);
    float reaches = clamp(2.0 * (radius - distance) + 0.5, 0.0, 1.0) * min(2.0 * radius, 1.0);
    return vec4(tap.rgb, 1.0) *
           (tw_in_front(tap.a, own_radius) * reaches * area / max(radius * radius, 0.5));
}

void main() {
    vec4 center = TW_FETCH(small, ivec2(gl_FragCoord.xy));
    vec4 own = 1e-3 * vec4(center.rgb, 1.0), front = vec4(0.0);

    // What is nearer but still behind the focus has a smaller circle, so this disc finds it too.
    float radius = disc_radius(center.a);
    int count = radius > 0.0 ? tap_count(radius) : 0;
    vec2 direction = vec2(1.0, 0.0);
    for (int i = 0; i < count; i++, direction = turn * direction) {
        float distance = radius * sqrt((float(i) + 0.5) / float(count));
        vec4 tap = tap_at(direction, distance, radius);
        own += vec4(tap.rgb, 1.0) * (1.0 - tw_in_front(tap.a, center.a));
        if (tap.a > 0.0)
            front += covering(tap, center.a, distance, radius * radius / float(count));
    }
    front /= max(front.a, 1.0);

    float nearest = -TW_FETCH(tiles, ivec2(gl_FragCoord.xy) / 4).x;
    vec4 near = vec4(0.0);
    radius = disc_radius(nearest);
    count = radius > 0.0 && tw_in_front(nearest, center.a) > 0.0 ? tap_count(radius) : 0;
    radius += 0.25; // for the soft rim of `covering`
    for (int i = 0; i < count; i++, direction = turn * direction) {
        float distance = radius * sqrt((float(i) + 0.5) / float(count));
        vec4 tap = tap_at(direction, distance, radius);
        if (tap.a < 0.0)
            near += covering(tap, center.a, distance, radius * radius / float(count));
    }
    near /= max(near.a, 1.0);

    // Below the inherent blur, a share of it has the variance that the circle has.
    float share = clamp((center.a * center.a - 0.25) / max(inherent * inherent - 0.25, 0.1), 0, 1);
    blurred = near + (1.0 - near.a) * (front + (1.0 - front.a) * share * own / own.a);
}

#version 450
// Averages the light in `traced` over the surface around each pixel, and then over time. See
// <tw/ssgi.yaml>.

#include <tw/ssgi.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 light_and_distance;

const float blur_radius = 3.5; // in pixels

vec3 blurred(TwPatch own, ivec2 texel, vec4 center) {
    ivec2 last = textureSize(TW_TEXTURE(traced), 0) - 1;
    vec2 turn = tw_pixel_turn(gl_FragCoord.xy + 7.0 * float(tw_frame.number % 16u));
    vec4 sum = vec4(center.rgb, 1.0);
    for (int i = 0; i < TAPS; i++) {
        ivec2 at = clamp(texel + ivec2(round(blur_radius * tw_disc_point(i, TAPS, turn))), ivec2(0), last);
        vec4 tap = texelFetch(TW_TEXTURE(traced), at, 0);
        TwPatch other = tw_patch_at(at, tap.a);
        float gap = abs(dot(other.position - own.position, own.normal)) / center.a;
        float weight = smoothstep(0.8, 1.0, dot(other.normal, own.normal)) * max(1.0 - 100.0 * gap, 0.0);
        sum += vec4(tap.rgb, 1.0) * (tap.a > 0.0 ? weight : 0.0);
    }
    return sum.rgb / sum.a;
}

// The last frame's light on this surface, and how much of it there is.
vec4 remembered(TwPatch own) {
    vec3 before = tw_seen_before(own.position);
#if TW_HAS(motion)
    vec2 moved = TW_SAMPLE(motion, uv).xy;
    if (moved != vec2(0.0))
        before.xy += tw_motion(vec4(own.position, 1.0), vec4(own.position, 1.0)) - moved;
#endif
    // The surface is not at its pixel's centre. Without this the light would drift across the screen.
    vec2 size = vec2(textureSize(TW_TEXTURE(before), 0));
    vec2 place = (before.xy + uv - tw_screen_uv(own.position)) * size - 0.5;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 far = vec2(i & 1, i >> 1), shares = mix(1.0 - fract(place), fract(place), far);
        vec4 tap = TW_SAMPLE(before, (floor(place) + far + 0.5) / size);
        if (tw_is_same_surface(own, before, tap.a))
            sum += vec4(tap.rgb, 1.0) * shares.x * shares.y;
    }
    return sum;
}

void main() {
    light_and_distance = vec4(0.0);
    ivec2 texel = ivec2(uv * vec2(textureSize(TW_TEXTURE(traced), 0)));
    vec4 center = texelFetch(TW_TEXTURE(traced), texel, 0);
    if (center.a == 0.0)
        return;
    TwPatch own = tw_patch_at(texel, center.a);
    vec3 light = blurred(own, texel, center);
    vec4 past = remembered(own);
    if (past.a > 0.05)
        light = mix(past.rgb / past.a, light, float(WEIGHT));
    light_and_distance = vec4(max(light, 0.0), center.a);
}

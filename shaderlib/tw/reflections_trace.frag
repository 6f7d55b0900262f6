#version 450
// Follows one reflected ray a pixel through `depth`, and writes the light that `history` has where
// it lands. Alpha is the trust in that, and the light is multiplied by it.

#include <tw/noise.glsl>
#include <tw/reflections.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 reflection;

const int halvings = 5;
const float longest_ray = 1000.0;
const float brightest = 6.0; // lamps have highlights of their own, and would only add sparkle

// A facet's normal, drawn from GGX without its long tail, which one ray a pixel can't resolve.
vec3 facet(vec3 normal, float roughness, vec2 random) {
    vec3 side = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    float slope = roughness * roughness * sqrt(0.7 * random.x / (1.0 - 0.7 * random.x));
    float angle = 6.2831853 * random.y;
    return normalize(normal + slope * (cos(angle) * side + sin(angle) * cross(normal, side)));
}

// (u, v, depth), which are all linear along a ray on the screen.
vec3 on_screen(vec3 position) {
    vec4 clip = tw_view.view_projection * vec4(position, 1.0);
    return vec3(clip.xy / clip.w * 0.5 + 0.5, clip.z / clip.w);
}

// The step on the screen from `start` to where the ray ends or leaves the picture.
vec3 screen_span(vec3 start, vec3 position, vec3 ray) {
    float closing = (tw_view.view * vec4(ray, 0.0)).z;
    float longest = min(longest_ray, 0.6 * tw_view.far);
    float room = max(tw_view_depth(position) - 2.0 * tw_view.near, 0.0);
    vec3 span = on_screen(position + ray * min(longest, room / max(closing, 1e-6))) - start;
    vec2 to_edge = abs(step(0.0, span.xy) - start.xy) / max(abs(span.xy), 1e-6);
    return span * min(min(to_edge.x, to_edge.y), 1.0);
}

// Positive where the point is behind what the depth buffer holds.
float depth_behind(vec3 point) {
    return (point.z - TW_SAMPLE(depth, point.xy).r) * (tw_view.far_depth - 0.5);
}

// Narrows down where the ray went behind something. It is a hit only if it is still close behind.
bool refine(vec3 before, inout vec3 after) {
    for (int i = 0; i < halvings; i++) {
        vec3 middle = 0.5 * (before + after);
        if (depth_behind(middle) > 0.0)
            after = middle;
        else
            before = middle;
    }
    float surface = -tw_view_position(after.xy, TW_SAMPLE(depth, after.xy).r).z;
    return -tw_view_position(before.xy, before.z).z - surface < 0.2 + 0.06 * surface;
}

bool is_sky(vec2 at) {
    return TW_SAMPLE(depth, at).r == tw_view.far_depth;
}

vec4 light_at(vec3 hit) {
    vec4 position = vec4(tw_world_position(hit.xy, hit.z), 1.0);
    vec2 before = hit.xy - tw_motion(position, position);
    vec3 light = TW_SAMPLE(history, before).rgb;
    vec2 inset = (0.5 - abs(before - 0.5)) * vec2(8.0, 1.0); // few rays leave by the sides
    light *= brightest / max(max(light.r, light.g), max(light.b, brightest));
    // History is exactly black only before its first frame.
    return vec4(light, light != vec3(0.0)) * smoothstep(0.0, 0.03, min(inset.x, inset.y));
}

vec4 trace(vec3 start, vec3 span, float noise) {
    vec3 before = start;
    bool was_behind = false;
    for (int i = 0; i < STEPS; i++) {
        // Steps lengthen, since what is near shows sharpest. The last is at the very end, as all
        // that is far away lies close to it on the screen.
        float share = min((float(i) + noise) / float(STEPS - 1), 1.0);
        vec3 point = start + span * pow(share, 1.5), hit = point;
        bool behind = depth_behind(point) > 0.0;
        if (behind && !was_behind && refine(before, hit))
            return light_at(hit);
        before = point;
        was_behind = behind;
    }
    // A ray that ends out of sight more likely met something unseen than the probe's open sky.
    return was_behind ? vec4(0.0, 0.0, 0.0, 0.7) : light_at(before) * float(is_sky(before.xy));
}

void main() {
    reflection = vec4(0.0);
    vec2 here = TW_TEXEL_CENTER(depth, uv);
    vec3 start = vec3(here, TW_SAMPLE(depth, here).r);
    TwFinish finish = tw_finish_at(here);
    float roughest = tw_adjusted(TW_REFLECTIONS_ROUGHEST, ROUGHEST);
    if (start.z == tw_view.far_depth || finish.roughness >= roughest)
        return;
    vec3 position = tw_world_position(here, start.z), normal = finish.normal;
    if (!tw_finish_is_known(here, position))
        return;

    vec3 random = fract(vec3(tw_pixel_noise(gl_FragCoord.xy), tw_pixel_noise(gl_FragCoord.yx),
                             tw_hash(ivec2(gl_FragCoord.xy))) +
                        float(tw_frame.number % 64u) * vec3(0.618034, 0.414214, 0.732051));
    vec3 ray = reflect(-tw_to_eye(position), facet(normal, finish.roughness, random.xy));
    ray -= 2.0 * min(dot(ray, normal), 0.0) * normal; // out of the surface, if it pointed in
    position += normal * 0.002 * tw_view_depth(position);
    start = on_screen(position);
    vec3 span = screen_span(start, position, ray);

    float fade = smoothstep(0.7, 1.0, finish.roughness / roughest);
    reflection = trace(start, span, random.z) * (1.0 - fade);
}

#version 450
// Starts from the probes' light, and corrects it with a few rays through the pyramid `nearest`. A ray
// that lands adds the light that is there, and takes away what the probes had for its direction. So
// nothing is counted twice, and a pixel with nothing near it has no noise. See <tw/ssgi.yaml>.

#include <tw/ssgi.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 light_and_distance; // the light may be negative until it is filtered

const float open_sky = 60000.0;

// (u, v, distance / w, 1 / w), which are all linear along a ray on the screen.
vec4 on_screen(vec3 position) {
    vec4 clip = tw_view.view_projection * vec4(position, 1.0);
    return vec4(0.5 * (clip.xy + clip.w), tw_view_depth(position), 1.0) / clip.w;
}

// The light that leaves a surface, and 1; or zeros if the last frame did not show it.
vec4 light_on(TwPatch surface) {
    vec3 before = tw_seen_before(surface.position);
    if (!tw_is_same_surface(surface, before, TW_SAMPLE(before, before.xy).a))
        return vec4(0.0);
    vec3 light = max(TW_SAMPLE(history, before.xy).rgb, 0.0);
    float most = float(BRIGHTEST);
    return vec4(light * most / max(max(light.r, light.g), max(light.b, most)), 1.0);
}

// Crosses a whole cell of the pyramid if the ray stays in front of all in it, and then tries a
// coarser level. Otherwise it tries a finer one.
vec4 trace(TwPatch from, vec3 ray) {
    float away = tw_view_depth(from.position), closing = (tw_view.view * vec4(ray, 0.0)).z;
    float reach = min(float(RADIUS), max(away - tw_view.near, 0.0) / max(closing, 1e-6));
    vec4 start = on_screen(from.position), span = on_screen(from.position + ray * reach) - start;
    vec2 forward = step(0.0, span.xy), inverse = (2.0 * forward - 1.0) / max(abs(span.xy), 1e-7);
    vec2 to_edge = (forward - start.xy) * inverse;
    ivec2 finest = textureSize(TW_TEXTURE(nearest), 0);
    vec2 to_next = abs(inverse) / vec2(finest);
    float end = min(min(to_edge.x, to_edge.y), 1.0), nudge = 0.01 * min(to_next.x, to_next.y);

    int level = 0, coarsest = textureQueryLevels(TW_TEXTURE(nearest)) - 1;
    float gone = 0.0;
    for (int i = 0; i < STEPS && gone < end; i++) {
        ivec2 size = max(finest >> level, 1);
        ivec2 cell = clamp(ivec2((start.xy + span.xy * gone) * vec2(size)), ivec2(0), size - 1);
        vec2 exits = ((vec2(cell) + forward) / vec2(size) - start.xy) * inverse;
        vec2 shares = vec2(gone, min(min(exits.x, exits.y), end));
        vec2 depths = (start.z + span.z * shares) / (start.w + span.w * shares);
        float nearest = texelFetch(TW_TEXTURE(nearest), cell, level).r;
        bool in_front = max(depths.x, depths.y) < nearest;
        if (!in_front && level > 0) {
            level--;
            continue;
        }
        if (!in_front && min(depths.x, depths.y) < 1.02 * nearest + float(THICKNESS)) {
            // The surface that the ray left is no hit, and neither is the back of another.
            TwPatch hit = tw_patch_at(cell, nearest);
            vec3 offset = hit.position - from.position;
            if (dot(offset, from.normal) > 0.002 * away + 0.03 * length(offset) &&
                dot(hit.normal, ray) < 0.0)
                return light_on(hit);
        }
        gone = max(shares.y, gone) + nudge;
        level = min(level + int(in_front), coarsest);
    }
    return vec4(0.0);
}

// One of the rays of a pixel and frame, which are spread as a matte surface gathers light.
vec3 matte_ray(vec3 normal, int index) {
    vec2 random = fract(vec2(tw_pixel_noise(gl_FragCoord.xy), tw_hash(ivec2(gl_FragCoord.xy))) +
                        float(int(tw_frame.number % 256u) * RAYS + index) * vec2(0.754878, 0.569840));
    float height = 2.0 * random.x - 1.0, angle = 6.2831853 * random.y;
    vec2 level = sqrt(1.0 - height * height) * vec2(cos(angle), sin(angle));
    return normalize(1.001 * normal + vec3(level.x, height, level.y));
}

void main() {
    light_and_distance = vec4(0.0);
    ivec2 texel = ivec2(uv * vec2(textureSize(TW_TEXTURE(facing), 0)));
    float distance = texelFetch(TW_TEXTURE(nearest), texel, 0).r;
    if (distance >= 0.999 * open_sky)
        return;
    TwPatch own = tw_patch_at(texel, distance);
#if TW_PROBE_GI
    // Toward the eye by what a 16-bit distance may be out.
    vec3 to_eye = tw_to_eye(own.position);
    TwProbeLight probes = tw_probe_light(own.position + 0.001 * distance * to_eye, own.normal, to_eye);
    vec3 light = tw_probe_irradiance(probes, own.normal);
#else
    vec3 light = tw_irradiance(own.normal);
#endif
    for (int i = 0; i < RAYS; i++) {
        vec3 ray = matte_ray(own.normal, i);
#if TW_PROBE_GI
        vec3 assumed = tw_probe_radiance(probes, ray);
#else
        vec3 assumed = textureLod(tw_environment, ray, 0.0).rgb;
#endif
        vec4 found = trace(own, ray);
        light += (found.rgb - assumed * found.a) / float(RAYS);
    }
    light_and_distance = vec4(clamp(light, -60000.0, 60000.0), distance);
}

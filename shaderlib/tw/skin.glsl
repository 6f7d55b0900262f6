// A material under whose surface light scatters, for the passes of <tw/skin.yaml>. Include this in
// place of <tw/material.glsl>, and end with tw_write_skin.
//
// Light that enters at a point leaves at r from it by Christensen and Burley's profile,
// (exp(-r / d) + exp(-r / 3d)) / (8 pi d r), whose integral is 1. Each channel has its distance d.
#ifndef TW_SKIN_GLSL
#define TW_SKIN_GLSL

#include <tw/pass.glsl>

#if !defined(TW_DIFFUSE_ONLY) && !TW_HAS(skin_light)
#define TW_PREINTEGRATED
#endif

#include <tw/material.glsl>

#if defined(TW_DIFFUSE_ONLY)

// What a white surface would show, and how far away it is.
void tw_write_skin(TwSurface surface, vec3 distance) {
    surface.base_color = vec3(1.0);
    surface.metallic = 0.0;
    surface.emission = vec3(0.0);
    tw_out_color = vec4(tw_light_surface(surface, vec4(0.0)),
                        min(tw_view_depth(surface.position), TW_MAX_LIGHT));
}

#elif defined(TW_PREINTEGRATED)

// The surface is taken for a sphere of its own curvature.
void tw_write_skin(TwSurface surface, vec3 distance) {
    vec3 normal = normalize(tw_normal);
    vec2 turned = vec2(length(dFdx(normal)), length(dFdy(normal)));
    vec2 moved = vec2(length(dFdx(tw_position)), length(dFdy(tw_position)));
    surface.scattering = distance * (length(turned) / max(length(moved), 1e-9));
    tw_write_surface(surface);
}

#else

// The radius, over d, within which this share of the light leaves.
float tw_diffusion_radius(float share) {
    float left = 2.0 - 2.0 * share;
    float root = pow(left + sqrt(left * left + 1.0), 1.0 / 3.0);
    return -3.0 * log(root - 1.0 / root);
}

// In proportion to the light that leaves through the ring of this radius.
vec3 tw_diffusion_ring(float radius, vec3 inverse_distance) {
    vec3 wide = exp(-radius / 3.0 * inverse_distance);
    return (wide * wide * wide + wide) * inverse_distance;
}

// How much more light `skin_light` has at a clip position than `own`. It is zero where the screen
// shows another surface there, so that light neither crosses a gap nor is lost at an outline.
vec3 tw_skin_gain(vec4 clip, float depth, float tolerance, vec3 own) {
    vec4 found = textureLod(TW_TEXTURE(skin_light), clip.xy / clip.w * 0.5 + 0.5, 0.0);
    return abs(found.a - depth) < tolerance ? found.rgb - own : vec3(0.0);
}

// What scattering adds to this pixel's light, or takes from it. The taps lie in the surface's
// plane, in opposite pairs, and each pair has an equal share of the widest channel's light.
vec3 tw_scattered_light(vec3 distance) {
    vec4 own = texelFetch(TW_TEXTURE(skin_light), ivec2(gl_FragCoord.xy), 0);
    vec3 normal = normalize(tw_normal);
    float depth = tw_view_depth(tw_position), widest = max(distance.r, max(distance.g, distance.b));
    // A pixel's step in depth, and the rounding of a 16-bit float.
    float tolerance = min(fwidth(depth), 0.01 * depth) + 0.002 * depth;
    float pixel = min(length(dFdx(tw_position)), length(dFdy(tw_position)));
    if (widest < 0.02 * pixel || abs(own.a - depth) > tolerance)
        return vec3(0.0);

    vec3 across = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    mat2x3 plane = mat2x3(across, cross(normal, across));
    vec4 clip = tw_view.view_projection * vec4(tw_position, 1.0);
    mat2x4 to_clip = mat3x4(tw_view.view_projection) * plane;
    vec2 to_depth = -transpose(mat3(tw_view.view))[2] * plane;
    vec3 inverse_distance = widest / max(distance, 0.05 * widest);

    const float angle = 0.5 * 2.39996323; // the golden angle, for pairs
    const mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec2 direction = tw_pixel_turn(gl_FragCoord.xy + float(tw_view.jitter.x != 0.0) *
                                                         float(tw_frame.number % 8u) * 7.0);
    vec3 sum = vec3(0.0), total = vec3(0.0);
    for (int i = 0; i < TAPS / 2; i++, direction = turn * direction) {
        float radius = tw_diffusion_radius((float(i) + 0.5) / float(TAPS / 2));
        vec3 weight =
            tw_diffusion_ring(radius, inverse_distance) / tw_diffusion_ring(radius, vec3(1.0));
        vec2 offset = direction * (radius * widest);
        float deeper = dot(to_depth, offset), allowed = tolerance + radius * widest;
        sum += weight * (tw_skin_gain(clip + to_clip * offset, depth + deeper, allowed, own.rgb) +
                         tw_skin_gain(clip - to_clip * offset, depth - deeper, allowed, own.rgb));
        total += 2.0 * weight;
    }
    return sum / total;
}

// Only diffuse light scatters, and the surface's colour tints it as it leaves, so highlights and
// textures stay sharp.
void tw_write_skin(TwSurface surface, vec3 distance) {
    vec3 scattered = tw_scattered_light(distance) * surface.base_color *
                     ((1.0 - surface.metallic) * tw_fog_transmittance(surface.position));
    tw_write_surface(surface);
    tw_out_color.rgb = clamp(tw_out_color.rgb + scattered, 0.0, TW_MAX_LIGHT);
}

#endif

#endif

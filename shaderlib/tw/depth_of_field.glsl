// Circles of confusion, for <tw/depth_of_field.yaml>. A radius is in pixels of the picture, and is
// negative in front of the focus. Of two points, the nearer always has the lesser radius.
#ifndef TW_DEPTH_OF_FIELD_GLSL
#define TW_DEPTH_OF_FIELD_GLSL

#include <tw/filters.glsl>

#include <tw/blur.glsl>

#if SHRINK != 1 && SHRINK != 2 && SHRINK != 3 && SHRINK != 4
#error "the depth of field's `shrink` must be 1, 2, 3 or 4"
#endif

// From 0, where two radii could be of one surface, to 1, where `tap` is clearly the nearer.
float tw_in_front(float tap, float center) {
    float allowed = 0.5 + 0.15 * abs(center);
    return smoothstep(allowed, 2.0 * allowed, center - tap);
}

// The same, but only while the nearer is sharper than a texel of the small image. Past that, it has
// no edge to keep.
float tw_sharp_edge(float nearer, float farther) {
    return tw_in_front(nearer, farther) * (1.0 - smoothstep(0.6, 1.2, abs(nearer) / float(SHRINK)));
}

#ifdef FOCUS

#include <tw/adjustments.glsl>

// At a pixel of `source`.
float tw_confusion(ivec2 pixel) {
    vec2 size = vec2(textureSize(TW_TEXTURE(source), 0)), uv = (vec2(pixel) + 0.5) / size;
    float perspective = abs(tw_view.projection[2][3]);
    float focal_length = 0.5 * float(SENSOR) * abs(tw_view.projection[1][1]) * perspective;
    // A lens cannot focus within its focal length.
    float focus = max(tw_adjusted(TW_DEPTH_OF_FIELD_FOCUS, FOCUS), 1.01 * focal_length + 1e-6);
    float aperture = focal_length / tw_adjusted(TW_DEPTH_OF_FIELD_F_NUMBER, F_NUMBER);
    float diameter = aperture * focal_length / (focus - focal_length) *
                     (1.0 - focus * tw_nearness(uv, TW_SAMPLE(depth, uv).r));
    return 0.5 * size.y * clamp(diameter / float(SENSOR), -float(WIDEST), float(WIDEST));
}

#endif

#endif

// Streaks, for <tw/motion_blur.yaml>. A point's streak runs this far to each side of it, in pixels
// of a picture of `size`.
#ifndef TW_MOTION_BLUR_GLSL
#define TW_MOTION_BLUR_GLSL

#include <tw/filters.glsl>

#include <tw/adjustments.glsl>
#include <tw/blur.glsl>
#include <tw/view.glsl>

// `moved` is in uv, for a whole frame.
vec2 tw_streak(vec2 moved, vec2 size) {
    // A point that was in the plane of the eye a frame ago has no finite motion.
    moved = any(isnan(moved)) ? vec2(0.0) : clamp(moved, -1e4, 1e4);
    float shutter = tw_adjusted(TW_MOTION_BLUR_SHUTTER, SHUTTER);
    return tw_no_longer_than(0.5 * shutter * moved * size, 0.5 * float(LONGEST) * size.y);
}

// What has no vector in `motion` stays sharp, since the tiles know nothing of it.
vec2 tw_streak_at(vec2 uv, float depth, vec2 size) {
#if TW_HAS(motion)
    if (depth != tw_view.far_depth)
        return tw_streak(TW_SAMPLE(motion, uv).xy, size);
#endif
    vec4 position = tw_view.inverse_view_projection * vec4(uv * 2.0 - 1.0, depth, 1.0);
    return tw_streak(tw_motion(position, position), size);
}

#endif

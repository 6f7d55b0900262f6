// Small questions about the current view.
#ifndef TW_VIEW_GLSL
#define TW_VIEW_GLSL

#include <tw/scene.glsl>

// Where a world position is on the screen: (0, 0) at the top left.
vec2 tw_screen_uv(vec3 position) {
    vec4 clip = tw_view.view_projection * vec4(position, 1.0);
    return clip.xy / clip.w * 0.5 + 0.5;
}

// A depth buffer's value, in the view's space.
vec3 tw_view_position(vec2 uv, float depth) {
    vec4 position = tw_view.inverse_projection * vec4(uv * 2.0 - 1.0, depth, 1.0);
    return position.xyz / position.w;
}

// The unit vector from a world position toward the eye.
vec3 tw_to_eye(vec3 position) {
    bool orthographic = tw_view.projection[2][3] == 0.0;
    return orthographic ? tw_view.inverse_view[2].xyz : normalize(tw_view.position - position);
}

// How far a point has moved on the screen since the last frame, in uv. A `w` of 0 is a direction.
vec2 tw_motion(vec4 position, vec4 previous_position) {
    vec4 now = tw_view.steady_view_projection * position;
    vec4 before = tw_view.previous_view_projection * previous_position;
    return 0.5 * (now.xy / now.w - before.xy / before.w);
}

// The same, for an image of motion vectors, where zero means that nothing wrote one. So what keeps
// still on the screen, as the camera's subject does, gets a 16-bit float that is next to zero.
vec2 tw_motion_vector(vec3 position, vec3 previous_position) {
    const float least = 1.0 / 8388608.0;
    vec2 moved = tw_motion(vec4(position, 1.0), vec4(previous_position, 1.0));
    return vec2(abs(moved.x) < least ? least : moved.x, moved.y);
}

#endif

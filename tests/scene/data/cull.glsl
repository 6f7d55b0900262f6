#include <tw/scene_cull.glsl>

// Drops what lies beyond the plane in the first parameter.
bool tw_cull_keeps(vec3 center, float radius) {
    return dot(tw_frame.parameters[0], vec4(center, 1.0)) >= 0.0;
}

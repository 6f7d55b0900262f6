// Directions for rays.
#ifndef TW_TOOLS_BAKER_DIRECTIONS_H
#define TW_TOOLS_BAKER_DIRECTIONS_H

#include "scene/base/geometry.h"

// The unit vector with this y, at `turns` around the y axis.
static inline tw_vec3 tw_direction_at(float height, float turns) {
    float level = sqrtf(fmaxf(1 - height * height, 0));
    return (tw_vec3){level * cosf(2 * TW_PI * turns), height, level * sinf(2 * TW_PI * turns)};
}

// One of `count` that cover the sphere evenly, on a Fibonacci spiral that is turned by `turns`.
static inline tw_vec3 tw_spiral_direction(uint32_t index, uint32_t count, float turns) {
    return tw_direction_at(1 - (2 * (float)index + 1) / (float)count,
                           (float)(index * 0x9E3779B9u) / 4294967296.0f + turns);
}

// Two unit vectors at right angles to a unit normal. The first is level.
static inline void tw_tangents_of(tw_vec3 normal, tw_vec3 tangents[2]) {
    tw_vec3 pole = fabsf(normal.y) < 0.99f ? (tw_vec3){0, 1, 0} : (tw_vec3){1, 0, 0};
    tangents[0] = tw_unit_or(tw_cross(normal, pole), pole);
    tangents[1] = tw_cross(normal, tangents[0]);
}

#endif

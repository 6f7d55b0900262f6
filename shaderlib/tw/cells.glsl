// Cellular noise: one point is scattered in each unit square.
#ifndef TW_CELLS_GLSL
#define TW_CELLS_GLSL

#include <tw/noise.glsl>

// The distances to the nearest point and to the next. As `phase` grows the points circle, once in
// each 2 pi. The first is 0 in the middle of a cell, and the two are equal on its border.
vec2 tw_cells(vec2 point, float phase) {
    ivec2 home = ivec2(floor(point));
    vec2 nearest = vec2(8.0);
    for (int i = 0; i < 9; i++) {
        ivec2 step = ivec2(i % 3, i / 3) - 1;
        float chance = tw_hash(home + step);
        vec2 offset = vec2(step) + 0.5 + 0.45 * sin(chance * vec2(61.0, 377.0) + phase);
        offset -= fract(point);
        float squared = dot(offset, offset);
        nearest = vec2(min(nearest.x, squared), clamp(squared, nearest.x, nearest.y));
    }
    return sqrt(nearest);
}

#endif

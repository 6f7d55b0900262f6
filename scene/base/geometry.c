// Matrices, and conversion to 16-bit floats.
#include "scene/base/geometry.h"

#include <string.h>

tw_mat4 tw_mat4_identity(void) {
    return tw_mat4_window(1, 0, 0);
}

tw_mat4 tw_mat4_window(float scale, float x, float y) {
    return (tw_mat4){{{scale, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, 1, 0}, {x, y, 0, 1}}};
}

tw_mat4 tw_mat4_multiply(tw_mat4 a, tw_mat4 b) {
    tw_mat4 product = {0};
    for (int column = 0; column < 4; column++)
        for (int i = 0; i < 4; i++)
            for (int row = 0; row < 4; row++)
                product.columns[column][row] += a.columns[i][row] * b.columns[column][i];
    return product;
}

// Gauss-Jordan elimination, in doubles because projections are badly conditioned.
tw_mat4 tw_mat4_inverse(tw_mat4 matrix) {
    double rows[4][8] = {{0}};
    for (int i = 0; i < 16; i++)
        rows[i / 4][i % 4] = matrix.columns[i / 4][i % 4];
    for (int i = 0; i < 4; i++)
        rows[i][4 + i] = 1;

    for (int step = 0; step < 4; step++) {
        int best = step;
        for (int row = step + 1; row < 4; row++)
            if (fabs(rows[row][step]) > fabs(rows[best][step]))
                best = row;
        double pivot[8], scale = 1 / rows[best][step];
        for (int i = 0; i < 8; i++)
            pivot[i] = rows[best][i] * scale;
        memmove(rows[best], rows[step], sizeof pivot);
        for (int row = 0; row < 4; row++) {
            double factor = rows[row][step];
            for (int i = 0; i < 8; i++)
                rows[row][i] -= factor * pivot[i];
        }
        memcpy(rows[step], pivot, sizeof pivot);
    }
    for (int i = 0; i < 16; i++)
        matrix.columns[i / 4][i % 4] = (float)rows[i / 4][4 + i % 4];
    return matrix;
}

tw_mat4 tw_mat4_look(tw_vec3 position, tw_vec3 forward, tw_vec3 up) {
    tw_vec3 any_side = tw_unit_or(tw_cross(forward, (tw_vec3){0, 0, -1}), (tw_vec3){1, 0, 0});
    tw_vec3 right = tw_unit_or(tw_cross(forward, up), any_side);
    tw_vec3 above = tw_cross(right, forward);
    return (tw_mat4){
        {{right.x, above.x, -forward.x, 0},
         {right.y, above.y, -forward.y, 0},
         {right.z, above.z, -forward.z, 0},
         {-tw_dot(right, position), -tw_dot(above, position), tw_dot(forward, position), 1}}};
}

tw_mat4 tw_mat4_perspective(float field_of_view, float aspect, float near_plane, float far_plane) {
    float focus = 1 / tanf(field_of_view / 2);
    float depth = far_plane / (near_plane - far_plane);
    return (tw_mat4){{{focus / aspect, 0, 0, 0},
                      {0, -focus, 0, 0},
                      {0, 0, depth, -1},
                      {0, 0, depth * near_plane, 0}}};
}

tw_mat4 tw_mat4_orthographic(float width, float height, float near_plane, float far_plane) {
    float depth = 1 / (near_plane - far_plane);
    return (tw_mat4){{{2 / width, 0, 0, 0},
                      {0, -2 / height, 0, 0},
                      {0, 0, depth, 0},
                      {0, 0, depth * near_plane, 1}}};
}

uint16_t tw_half(float value) {
    uint32_t sign = value < 0 ? 0x8000 : 0;
    float size = tw_clamp(fabsf(value), 0, 65504);
    if (size < 1.0f / 16384)
        return (uint16_t)(sign | (uint32_t)(size * 16777216 + 0.5f)); // subnormal
    uint32_t bits;
    memcpy(&bits, &size, sizeof bits);
    return (uint16_t)(sign | (bits - ((127u - 15u) << 23) + 0x1000) >> 13);
}

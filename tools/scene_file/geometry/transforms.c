#include "tools/scene_file/geometry/transforms.h"

tw_mat4 tw_translation(tw_vec3 offset) {
    tw_mat4 matrix = tw_mat4_identity();
    tw_vec3_store(matrix.columns[3], offset);
    return matrix;
}

tw_mat4 tw_scaling(tw_vec3 factors) {
    return (tw_mat4){{{factors.x}, {0, factors.y}, {0, 0, factors.z}, {0, 0, 0, 1}}};
}

static tw_mat4 about_axis(int axis, float angle) {
    tw_mat4 matrix = tw_mat4_identity();
    int a = (axis + 1) % 3, b = (axis + 2) % 3;
    matrix.columns[a][a] = matrix.columns[b][b] = cosf(angle);
    matrix.columns[a][b] = sinf(angle);
    matrix.columns[b][a] = -sinf(angle);
    return matrix;
}

tw_mat4 tw_rotation(tw_vec3 angles) {
    return tw_mat4_multiply(about_axis(1, angles.y),
                            tw_mat4_multiply(about_axis(0, angles.x), about_axis(2, angles.z)));
}

tw_vec3 tw_transform_vector(const tw_mat4 *matrix, tw_vec3 vector, float w) {
    const float factors[4] = {vector.x, vector.y, vector.z, w};
    tw_vec3 sum = {0};
    for (int i = 0; i < 4; i++)
        sum = tw_add(sum, tw_times(tw_vec3_at(matrix->columns[i]), factors[i]));
    return sum;
}

tw_transform tw_transform_of(tw_mat4 matrix) {
    tw_transform transform;
    for (int i = 0; i < 12; i++)
        transform.rows[i / 4][i % 4] = matrix.columns[i % 4][i / 4];
    return transform;
}

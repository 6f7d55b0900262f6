#include "tools/scene_file/geometry/triangles.h"

#include "tools/scene_file/geometry/transforms.h"

tw_triangles tw_copy_triangles(tw_arena *arena, const tw_triangles *shape) {
    uint32_t vertices = shape->vertices.count, indices = shape->indices.count;
    return (tw_triangles){
        {tw_copy(arena, shape->vertices.items, vertices * sizeof(tw_shape_vertex)), vertices,
         vertices},
        {tw_copy(arena, shape->indices.items, indices * sizeof(uint32_t)), indices, indices}};
}

float tw_triangle_area(const tw_triangles *shape, uint32_t first_index) {
    tw_vec3 corners[3];
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = shape->vertices.items[shape->indices.items[first_index + i]].position;
    return tw_length(
               tw_cross(tw_subtract(corners[1], corners[0]), tw_subtract(corners[2], corners[0]))) /
           2;
}

void tw_grow_bounds(tw_vec3 *least, tw_vec3 *most, tw_vec3 point) {
    *least =
        (tw_vec3){fminf(least->x, point.x), fminf(least->y, point.y), fminf(least->z, point.z)};
    *most = (tw_vec3){fmaxf(most->x, point.x), fmaxf(most->y, point.y), fmaxf(most->z, point.z)};
}

void tw_shape_bounds(const tw_triangles *shape, tw_vec3 *least, tw_vec3 *most) {
    *least = (tw_vec3){INFINITY, INFINITY, INFINITY};
    *most = tw_times(*least, -1);
    for (uint32_t i = 0; i < shape->vertices.count; i++)
        tw_grow_bounds(least, most, shape->vertices.items[i].position);
}

void tw_transform_vertex(tw_shape_vertex *vertex, const tw_mat4 *matrix, const tw_mat4 *inverse) {
    tw_vec3 normal = {tw_dot(tw_vec3_at(inverse->columns[0]), vertex->normal),
                      tw_dot(tw_vec3_at(inverse->columns[1]), vertex->normal),
                      tw_dot(tw_vec3_at(inverse->columns[2]), vertex->normal)};
    vertex->position = tw_transform_vector(matrix, vertex->position, 1);
    vertex->normal = tw_unit_or(normal, vertex->normal);
    vertex->tangent = tw_unit_or(tw_transform_vector(matrix, vertex->tangent, 0), vertex->tangent);
}

void tw_bind_vertex(tw_shape_vertex *vertex, uint8_t only_joint) {
    for (int i = 0; i < 4; i++) {
        vertex->joints[i] = only_joint;
        vertex->weights[i] = i == 0;
    }
}

tw_vec3 tw_skin_position(const tw_shape_vertex *vertex, const tw_mat4 *joint_matrices) {
    tw_vec3 sum = {0};
    for (int i = 0; i < 4 && vertex->weights[i] > 0; i++)
        sum = tw_add(sum, tw_times(tw_transform_vector(&joint_matrices[vertex->joints[i]],
                                                       vertex->position, 1),
                                   vertex->weights[i]));
    return sum;
}

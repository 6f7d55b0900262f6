// Triangle lists on their way into a scene: their bounds, and moving their vertices.
#ifndef TW_TOOLS_SCENE_FILE_GEOMETRY_TRIANGLES_H
#define TW_TOOLS_SCENE_FILE_GEOMETRY_TRIANGLES_H

#include "scene/base/geometry.h"
#include "support/arena.h"

typedef struct tw_shape_vertex {
    tw_vec3 position, normal, tangent;
    float handedness, uv[2], color[4];
    uint8_t joints[4];
    float weights[4];
} tw_shape_vertex;

typedef struct tw_triangles {
    TW_LIST(tw_shape_vertex) vertices;
    tw_indices indices;
} tw_triangles;

tw_triangles tw_copy_triangles(tw_arena *arena, const tw_triangles *shape);
float tw_triangle_area(const tw_triangles *shape, uint32_t first_index);
void tw_grow_bounds(tw_vec3 *least, tw_vec3 *most, tw_vec3 point);
void tw_shape_bounds(const tw_triangles *shape, tw_vec3 *least, tw_vec3 *most);
void tw_transform_vertex(tw_shape_vertex *vertex, const tw_mat4 *matrix, const tw_mat4 *inverse);
void tw_bind_vertex(tw_shape_vertex *vertex, uint8_t only_joint);
tw_vec3 tw_skin_position(const tw_shape_vertex *vertex, const tw_mat4 *joint_matrices);

#endif

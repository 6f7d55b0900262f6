#include "tools/scene_file/geometry/boxes.h"

#include "tools/scene_file/geometry/transforms.h"

#define TOLERANCE 2e-4f // as a share of a side

static tw_vec3 position_at(const tw_triangles *shape, uint32_t index) {
    return shape->vertices.items[shape->indices.items[index]].position;
}

// Which corner of the cube from 0 to 1 a point is, with a bit for each axis; or -1.
static int corner_at(tw_vec3 point) {
    float xyz[3];
    int corner = 0;
    tw_vec3_store(xyz, point);
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(xyz[axis] - 1) < TOLERANCE)
            corner |= 1 << axis;
        else if (!(fabsf(xyz[axis]) < TOLERANCE))
            return -1;
    }
    return corner;
}

// A face is whole if it has two triangles that leave out opposite corners.
static bool closes(const tw_triangles *shape, uint32_t first, const tw_mat4 *from_cube) {
    tw_mat4 to_cube = tw_mat4_inverse(*from_cube);
    tw_vec3 center = tw_transform_vector(from_cube, (tw_vec3){0.5f, 0.5f, 0.5f}, 1);
    int counts[6] = {0}, left_out[6] = {0};
    for (uint32_t i = first; i < first + TW_BOX_INDICES; i += 3) {
        tw_vec3 p = position_at(shape, i), q = position_at(shape, i + 1),
                r = position_at(shape, i + 2);
        int a = corner_at(tw_transform_vector(&to_cube, p, 1));
        int b = corner_at(tw_transform_vector(&to_cube, q, 1));
        int c = corner_at(tw_transform_vector(&to_cube, r, 1));
        int level = ~((a ^ b) | (a ^ c)) & 7; // the bit of the axis that the face is across
        tw_vec3 normal = tw_cross(tw_subtract(q, p), tw_subtract(r, p));
        if (a < 0 || b < 0 || c < 0 || a == b || b == c || a == c || !level ||
            !(tw_dot(normal, tw_subtract(p, center)) > 0))
            return false;
        int face = level / 2 * 2 + ((a & level) != 0);
        counts[face]++;
        left_out[face] ^= a ^ b ^ c;
    }
    for (int face = 0; face < 6; face++)
        if (counts[face] != 2 || left_out[face] != (7 ^ 1 << face / 2))
            return false;
    return true;
}

// Two sides of the first triangle are edges of the box, and the third edge leads from the corner
// between them to some other vertex.
bool tw_find_box(const tw_triangles *shape, uint32_t first, tw_mat4 *box) {
    for (uint32_t corner = 0; corner < 3; corner++) {
        tw_vec3 origin = position_at(shape, first + corner);
        tw_vec3 u = tw_subtract(position_at(shape, first + (corner + 1) % 3), origin);
        tw_vec3 v = tw_subtract(position_at(shape, first + (corner + 2) % 3), origin);
        tw_vec3 normal = tw_cross(u, v);
        float depth = 0; // behind the first triangle, where all the others must lie
        for (uint32_t i = first + 3; i < first + TW_BOX_INDICES; i++)
            depth = fmaxf(depth, tw_dot(normal, tw_subtract(origin, position_at(shape, i))));
        for (uint32_t i = first + 3; depth > 0 && i < first + TW_BOX_INDICES; i++) {
            tw_vec3 w = tw_subtract(position_at(shape, i), origin);
            *box = (tw_mat4){{{u.x, u.y, u.z, 0},
                              {v.x, v.y, v.z, 0},
                              {w.x, w.y, w.z, 0},
                              {origin.x, origin.y, origin.z, 1}}};
            if (-tw_dot(normal, w) < depth * (1 - TOLERANCE) || !closes(shape, first, box))
                continue;
            *box = tw_mat4_multiply(*box, tw_translation((tw_vec3){0.5f, 0.5f, 0.5f}));
            return true;
        }
    }
    return false;
}

#include "tools/scene_file/geometry/heights.h"

#include "tools/scene_file/geometry/triangles.h"

#define CELLS 64

struct tw_height_map {
    tw_triangles shape;
    tw_vec3 least, most;
    tw_indices triangles[CELLS][CELLS]; // their first indices
};

static uint32_t cell_of(float value, float least, float most) {
    return (uint32_t)tw_clamp((value - least) / (most - least) * CELLS, 0, CELLS - 1);
}

static tw_vec3 corner(const tw_triangles *shape, uint32_t index) {
    return shape->vertices.items[shape->indices.items[index]].position;
}

const tw_height_map *tw_make_height_map(tw_arena *arena, const tw_triangles *shape) {
    tw_height_map *map = TW_NEW(arena, tw_height_map, 1);
    map->shape = *shape;
    tw_shape_bounds(shape, &map->least, &map->most);
    for (uint32_t i = 0; i < shape->indices.count; i += 3) {
        tw_vec3 least = corner(shape, i), most = least;
        tw_grow_bounds(&least, &most, corner(shape, i + 1));
        tw_grow_bounds(&least, &most, corner(shape, i + 2));
        uint32_t last_x = cell_of(most.x, map->least.x, map->most.x);
        uint32_t last_z = cell_of(most.z, map->least.z, map->most.z);
        for (uint32_t x = cell_of(least.x, map->least.x, map->most.x); x <= last_x; x++)
            for (uint32_t z = cell_of(least.z, map->least.z, map->most.z); z <= last_z; z++)
                *TW_PUSH(arena, &map->triangles[x][z]) = i;
    }
    return map;
}

// Twice the area, seen from above, of the triangle that an edge makes with a point.
static float area(tw_vec3 from, tw_vec3 to, float x, float z) {
    return (to.z - from.z) * (x - from.x) - (to.x - from.x) * (z - from.z);
}

bool tw_height_at(const tw_height_map *map, float x, float z, float *height) {
    const tw_indices *nearby = &map->triangles[cell_of(x, map->least.x, map->most.x)]
                                              [cell_of(z, map->least.z, map->most.z)];
    *height = -INFINITY;
    for (uint32_t i = 0; i < nearby->count; i++) {
        uint32_t first = nearby->items[i];
        tw_vec3 a = corner(&map->shape, first), b = corner(&map->shape, first + 1);
        tw_vec3 c = corner(&map->shape, first + 2);
        tw_vec3 weights = {area(b, c, x, z), area(c, a, x, z), area(a, b, x, z)};
        float total = weights.x + weights.y + weights.z, slack = -1e-4f * total;
        if (total > 0 && weights.x >= slack && weights.y >= slack && weights.z >= slack)
            *height = fmaxf(*height, tw_dot(weights, (tw_vec3){a.y, b.y, c.y}) / total);
    }
    return isfinite(*height);
}

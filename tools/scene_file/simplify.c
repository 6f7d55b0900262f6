// meshoptimizer keeps each corner where three normals meet, which is every corner of a building. So
// vertices are welded first, and each triangle that is left takes the originals that suit it best.
#include "tools/scene_file/simplify.h"

static tw_triangles clamp_colors(tw_triangles shape) {
    TW_EACH (tw_shape_vertex, vertex, shape.vertices)
        for (int channel = 0; channel < 4; channel++)
            vertex->color[channel] = tw_clamp(vertex->color[channel], 0, 1);
    return shape;
}

#ifdef TW_HAS_MESHOPTIMIZER

#include <meshoptimizer.h>

#define WELD_SHARE (1.0f / 1024) // of the error
#define LEAST_AREA_SHARE 0.4f
#define TRIES 5
#define BOX_CORNERS 8

// Vertices of different colours stay apart, which meshoptimizer takes for a seam to keep.
typedef struct weld_key {
    float position[3];
    uint8_t color[4];
} weld_key;

typedef struct welded {
    const tw_triangles *shape;
    weld_key *keys;
    uint32_t *indices;
    size_t count;
    uint32_t *first, *next, *sizes; // lists of the originals of each welded vertex
    uint32_t *ring;                 // the next welded vertex of the same connected piece
} welded;

static uint32_t root_of(uint32_t *parents, uint32_t vertex) {
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

// Swapping two rings' links makes them one.
static void find_pieces(tw_arena *scratch, welded *mesh) {
    uint32_t *parents = TW_NEW(scratch, uint32_t, mesh->count);
    mesh->ring = TW_NEW(scratch, uint32_t, mesh->count);
    for (uint32_t i = 0; i < mesh->count; i++)
        parents[i] = mesh->ring[i] = i;
    for (uint32_t i = 0; i < mesh->shape->indices.count; i++) {
        uint32_t a = root_of(parents, mesh->indices[i]),
                 b = root_of(parents, mesh->indices[i / 3 * 3]);
        uint32_t after_a = mesh->ring[a];
        parents[a] = b;
        mesh->ring[a] = mesh->ring[b];
        mesh->ring[b] = after_a;
    }
}

static welded weld(tw_arena *scratch, const tw_triangles *shape, float step) {
    size_t count = shape->vertices.count, index_count = shape->indices.count;
    weld_key *keys = TW_NEW(scratch, weld_key, count);
    for (size_t i = 0; i < count; i++) {
        tw_vec3_store(keys[i].position, shape->vertices.items[i].position);
        for (int axis = 0; axis < 3; axis++) // adding 0 leaves no negative zero
            keys[i].position[axis] = roundf(keys[i].position[axis] / step) * step + 0.0f;
        for (int channel = 0; channel < 4; channel++)
            keys[i].color[channel] =
                (uint8_t)lrintf(tw_clamp(shape->vertices.items[i].color[channel], 0, 1) * 255);
    }
    uint32_t *remap = TW_NEW(scratch, uint32_t, count);
    welded result = {shape,
                     TW_NEW(scratch, weld_key, count),
                     TW_NEW(scratch, uint32_t, index_count),
                     meshopt_generateVertexRemap(remap, shape->indices.items, index_count, keys,
                                                 count, sizeof *keys),
                     TW_NEW(scratch, uint32_t, count),
                     TW_NEW(scratch, uint32_t, count),
                     TW_NEW(scratch, uint32_t, count)};
    meshopt_remapVertexBuffer(result.keys, keys, count, sizeof *keys, remap);
    meshopt_remapIndexBuffer(result.indices, shape->indices.items, index_count, remap);
    for (uint32_t i = 0; i < count; i++) {
        if (remap[i] == UINT32_MAX) // no triangle has it
            continue;
        result.next[i] = result.first[remap[i]];
        result.first[remap[i]] = i;
        result.sizes[remap[i]]++;
    }
    find_pieces(scratch, &result);
    return result;
}

// A thin box, such as a window on a wall, collapses onto any of its corners, and may sink into the
// wall. This gives the corner within `error` that is furthest from the mesh's centre.
static uint32_t outer_corner(const welded *mesh, uint32_t vertex, tw_vec3 center, float error) {
    tw_vec3 position = tw_vec3_at(mesh->keys[vertex].position);
    uint32_t best = vertex, other = vertex;
    float furthest = 0;
    for (int i = 0; i < BOX_CORNERS; i++) {
        other = mesh->ring[other];
        tw_vec3 place = tw_vec3_at(mesh->keys[other].position);
        float distance = tw_length(tw_subtract(place, center));
        if (tw_length(tw_subtract(place, position)) <= error &&
            (distance > furthest || (distance == furthest && other < best))) {
            furthest = distance;
            best = other;
        }
        if (other == vertex)
            return best;
    }
    return vertex;
}

// The one whose normal is nearest; and of those, the one on the same side of a texture's seam.
static uint32_t choose_original(const welded *mesh, uint32_t vertex, tw_vec3 normal,
                                const tw_shape_vertex *neighbour) {
    uint32_t original = mesh->first[vertex], best = original;
    float best_score = -INFINITY;
    for (uint32_t i = 0; i < mesh->sizes[vertex]; i++, original = mesh->next[original]) {
        const tw_shape_vertex *candidate = &mesh->shape->vertices.items[original];
        float apart = neighbour ? hypotf(candidate->uv[0] - neighbour->uv[0],
                                         candidate->uv[1] - neighbour->uv[1])
                                : 0;
        float score = tw_dot(candidate->normal, normal) - 0.1f * apart / (1 + apart);
        if (score > best_score) {
            best_score = score;
            best = original;
        }
    }
    return best;
}

// Turns a triangle's welded vertices into original ones, starting where there is least choice.
static void unweld(const welded *mesh, uint32_t *corners) {
    tw_vec3 points[3];
    uint32_t surest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        points[i] = tw_vec3_at(mesh->keys[corners[i]].position);
        surest = mesh->sizes[corners[i]] < mesh->sizes[corners[surest]] ? i : surest;
    }
    tw_vec3 normal =
        tw_unit_or(tw_cross(tw_subtract(points[1], points[0]), tw_subtract(points[2], points[0])),
                   (tw_vec3){0});
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t *corner = &corners[(surest + i) % 3];
        *corner = choose_original(mesh, *corner, normal,
                                  i ? &mesh->shape->vertices.items[corners[surest]] : NULL);
    }
}

static float area_of(const tw_triangles *shape) {
    double area = 0;
    for (uint32_t i = 0; i < shape->indices.count; i += 3)
        area += tw_triangle_area(shape, i);
    return (float)area;
}

bool tw_can_simplify(void) {
    return true;
}

tw_triangles tw_simplify_mesh(tw_arena *arena, const tw_triangles *shape, float error) {
    tw_vec3 least, most;
    tw_shape_bounds(shape, &least, &most);
    if (tw_length(tw_subtract(most, least)) < error)
        return (tw_triangles){0};
    tw_vec3 center = tw_times(tw_add(least, most), 0.5f);
    tw_arena scratch = {0};
    welded mesh = weld(&scratch, shape, error * WELD_SHARE);
    const float *positions = mesh.keys->position;
    float size = meshopt_simplifyScale(positions, mesh.count, sizeof *mesh.keys);
    tw_triangles fewer = {.indices = {TW_NEW(&scratch, uint32_t, shape->indices.count)}};
    fewer.vertices = shape->vertices;
    // Leaves are each too small to matter, but a tree must not lose them all.
    float least_area = LEAST_AREA_SHARE * area_of(shape);
    for (int i = 0; i < TRIES && (!i || area_of(&fewer) < least_area); i++) {
        float allowed = ldexpf(error, -i);
        uint32_t *indices = fewer.indices.items;
        size_t count =
            meshopt_simplify(indices, mesh.indices, shape->indices.count, positions, mesh.count,
                             sizeof *mesh.keys, 0, allowed / tw_or(size, 1), 0, NULL);
        fewer.indices.count = 0;
        for (size_t first = 0; first < count; first += 3) {
            uint32_t *corners = indices + fewer.indices.count;
            for (size_t j = 0; j < 3; j++)
                corners[j] = outer_corner(&mesh, indices[first + j], center, allowed);
            if (corners[0] == corners[1] || corners[1] == corners[2] || corners[0] == corners[2])
                continue;
            unweld(&mesh, corners);
            fewer.indices.count += 3;
        }
    }
    meshopt_optimizeVertexCache(fewer.indices.items, fewer.indices.items, fewer.indices.count,
                                shape->vertices.count);
    fewer.vertices.items = TW_NEW(&scratch, tw_shape_vertex, shape->vertices.count);
    fewer.vertices.count = (uint32_t)meshopt_optimizeVertexFetch(
        fewer.vertices.items, fewer.indices.items, fewer.indices.count, shape->vertices.items,
        shape->vertices.count, sizeof(tw_shape_vertex));
    tw_triangles result = tw_copy_triangles(arena, &fewer);
    tw_arena_free(&scratch);
    return clamp_colors(result);
}

#else

bool tw_can_simplify(void) {
    return false;
}

tw_triangles tw_simplify_mesh(tw_arena *arena, const tw_triangles *shape, float error) {
    (void)error;
    return clamp_colors(tw_copy_triangles(arena, shape));
}

#endif

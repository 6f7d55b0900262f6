// The scene draws only triangles, so a point becomes a small octahedron, and a line a thin rod.
#include "tools/scene_file/import.h"

#define RADIUS_SHARE 0.005f // of the model's longest side
#define MAX_RODS 500000

static void add_vertex(tw_arena *arena, tw_triangles *shape, tw_shape_vertex vertex,
                       tw_vec3 outward, tw_vec3 tangent, float radius) {
    vertex.position = tw_add(vertex.position, tw_times(outward, radius));
    vertex.normal = outward;
    vertex.tangent = tangent;
    *TW_PUSH(arena, &shape->vertices) = vertex;
}

// Each end has a tip, and then a ring of four vertices.
static void add_rod(tw_arena *arena, tw_triangles *shape, const tw_shape_vertex ends[2],
                    float radius) {
    tw_vec3 span = tw_subtract(ends[1].position, ends[0].position);
    tw_vec3 along = tw_unit_or(span, (tw_vec3){0, 1, 0});
    tw_vec3 across = tw_unit_or(tw_cross(along, (tw_vec3){0, 0, 1}), (tw_vec3){1, 0, 0});
    uint32_t first = shape->vertices.count;
    for (int end = 0; end < 2; end++) {
        add_vertex(arena, shape, ends[end], tw_times(along, end ? 1 : -1), across, radius);
        for (int i = 0; i < 4; i++, across = tw_cross(along, across))
            add_vertex(arena, shape, ends[end], across, along, radius);
    }
    size_t corner_count = tw_length(span) > 0 ? 12 : 6;
    for (uint32_t i = 1; i <= 4; i++) {
        uint32_t next = i % 4 + 1;
        const uint32_t corners[12] = {0, next, i,        5, i + 5,    next + 5,
                                      i, next, next + 5, i, next + 5, i + 5};
        for (size_t j = 0; j < corner_count; j++)
            *TW_PUSH(arena, &shape->indices) = first + corners[j];
    }
}

const char *tw_import_points_and_lines(tw_model_import *import) {
    const struct aiScene *file = import->file;
    tw_model *model = &import->model;
    uint64_t rods = 0;
    for (uint32_t i = 0; i < file->mNumMeshes; i++) {
        rods += file->mMeshes[i]->mNumFaces;
        for (uint32_t j = 0; j < file->mMeshes[i]->mNumVertices; j++)
            tw_grow_bounds(&model->least, &model->most,
                           tw_import_vertex(file->mMeshes[i], j).position);
    }
    if (rods > MAX_RODS)
        return "it has over 500,000 points and lines";
    tw_vec3 sides = tw_subtract(model->most, model->least);
    float radius = RADIUS_SHARE * tw_or(fmaxf(sides.x, fmaxf(sides.y, sides.z)), 1);
    for (uint32_t i = 0; i < file->mNumMeshes; i++) {
        const struct aiMesh *mesh = file->mMeshes[i];
        tw_triangles shape = {0};
        for (uint32_t j = 0; j < mesh->mNumFaces; j++) {
            const struct aiFace *face = &mesh->mFaces[j];
            if (face->mNumIndices != 1 && face->mNumIndices != 2)
                continue;
            const tw_shape_vertex ends[2] = {
                tw_import_vertex(mesh, face->mIndices[0]),
                tw_import_vertex(mesh, face->mIndices[face->mNumIndices - 1])};
            add_rod(&import->scratch, &shape, ends, radius);
        }
        if (shape.indices.count && mesh->mMaterialIndex < file->mNumMaterials)
            *TW_PUSH(&import->scratch, &import->parts) =
                (tw_import_part){shape, mesh->mMaterialIndex};
    }
    return NULL;
}

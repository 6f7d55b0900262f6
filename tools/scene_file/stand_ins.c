// Each mesh is simplified once for all its copies, and the copies are then merged. Plain materials
// become vertex colours, so that objects can share a mesh whichever of those they have.
#include "tools/scene_file/stand_ins.h"

#include "tools/scene_file/content.h"
#include "tools/scene_file/geometry/transforms.h"
#include "tools/scene_file/meshes.h"
#include "tools/scene_file/shapes.h"
#include "tools/scene_file/simplify.h"
#include "tools/scene_file/values.h"

#include <string.h>

#define MAGNIFICATION 1.7320508f // of a view of 60 degrees
#define TEXTURE_SAMPLES 32       // in each triangle
#define ERROR_STEPS 2            // for each doubling: copies of about one scale share their mesh

// What becomes one stand-in.
typedef struct merger {
    const tw_hlod_member *first;
    bool is_plain;
    tw_triangles shape;
    float area, roughness, metallic, reflectance; // each weighted by area
} merger;

// Whether, from afar, only its colour and its usual parameters show.
static bool is_plain(const tw_material_desc *material) {
    bool keywords = !*material->keywords || strcmp(material->keywords, "NORMAL_MAP ") == 0;
    for (size_t i = 0; i < TW_COUNT(material->parameters); i++)
        keywords &= tw_all_zero(material->parameters[i], 4);
    return keywords && !material->shader && !material->surface_texture &&
           material->alpha_cutoff <= 0 && tw_all_zero(material->emission, 3);
}

static tw_vec3 mean_under(const tw_shape_vertex *const corners[3], const tw_material_desc *material,
                          const tw_thumbnail *texture) {
    tw_vec3 sum = {0};
    for (int i = 0; i < TEXTURE_SAMPLES; i++) {
        float along = sqrtf(((float)i + 0.5f) / TEXTURE_SAMPLES);
        float across = fmodf(((float)i + 0.5f) * 0.618034f, 1);
        uint32_t texel[2];
        for (int axis = 0; axis < 2; axis++) {
            float uv = tw_mix(corners[0]->uv[axis],
                              tw_mix(corners[1]->uv[axis], corners[2]->uv[axis], across), along);
            uv = uv * tw_or(material->uv_scale[axis], 1) + material->uv_offset[axis];
            texel[axis] =
                (uint32_t)tw_clamp((uv - floorf(uv)) * TW_THUMBNAIL_SIZE, 0, TW_THUMBNAIL_SIZE - 1);
        }
        sum = tw_add(sum, texture->texels[texel[1]][texel[0]]);
    }
    return tw_times(sum, 1.0f / TEXTURE_SAMPLES);
}

// Multiplies each vertex's colour by the texture's mean over the triangles around it.
static void paint(tw_triangles *shape, const tw_material_desc *material,
                  const tw_thumbnail *texture) {
    tw_arena scratch = {0};
    tw_vec3 *sums = TW_NEW(&scratch, tw_vec3, shape->vertices.count);
    float *areas = TW_NEW(&scratch, float, shape->vertices.count);
    for (uint32_t i = 0; i < shape->indices.count; i += 3) {
        const uint32_t *indices = shape->indices.items + i;
        const tw_shape_vertex *vertices = shape->vertices.items;
        const tw_shape_vertex *const corners[3] = {vertices + indices[0], vertices + indices[1],
                                                   vertices + indices[2]};
        float area = tw_triangle_area(shape, i);
        tw_vec3 mean = mean_under(corners, material, texture);
        for (int j = 0; j < 3; j++) {
            sums[indices[j]] = tw_add(sums[indices[j]], tw_times(mean, area));
            areas[indices[j]] += area;
        }
    }
    for (uint32_t i = 0; i < shape->vertices.count; i++) {
        float mean[3];
        tw_vec3_store(mean, tw_times(sums[i], 1 / tw_or(areas[i], 1)));
        for (int channel = 0; channel < 3; channel++)
            shape->vertices.items[i].color[channel] *= mean[channel];
    }
    tw_arena_free(&scratch);
}

// The level of detail that a mesh has at a distance; 0 if it isn't drawn.
static tw_mesh_id level_at(const tw_scene_file *scene_file, tw_mesh_id id, float distance) {
    const tw_known_mesh *mesh = tw_recall_mesh(scene_file, id);
    float size = tw_length(tw_subtract(mesh->most, mesh->least)) / 2 * MAGNIFICATION / distance;
    while (id && size < (mesh = tw_recall_mesh(scene_file, id))->least_size)
        id = mesh->coarser;
    return id;
}

// `painted` is a plain material with a texture, or 0.
static const tw_triangles *far_shape(tw_scene_file *scene_file, tw_mesh_id mesh, float error,
                                     tw_material_id painted) {
    float step = floorf(tw_clamp(log2f(error), -60, 60) * ERROR_STEPS);
    tw_hash key = tw_memory_key("far shape", mesh);
    tw_mix_bytes(&key, &step, sizeof step);
    tw_mix_number(&key, painted);
    if (tw_recall_result(scene_file, key))
        return tw_recall_result(scene_file, key);
    tw_triangles shape;
    if (painted) {
        const tw_material_desc *material = tw_recall_material(scene_file, painted);
        const tw_triangles *bare = far_shape(scene_file, mesh, error, 0);
        if (!bare->indices.count)
            return bare;
        shape = tw_copy_triangles(&scene_file->arena, bare);
        paint(&shape, material, tw_recall_texture(scene_file, material->color_texture));
    } else {
        shape = tw_simplify_mesh(&scene_file->arena, &tw_recall_mesh(scene_file, mesh)->shape,
                                 exp2f(step / ERROR_STEPS));
    }
    tw_remember_result(scene_file, key, &shape, sizeof shape);
    return tw_recall_result(scene_file, key);
}

// A stand-in's origin is that of its first member, which keeps its numbers small.
static tw_mat4 matrix_in(const merger *into, const tw_hlod_member *member) {
    tw_mat4 matrix = tw_mat4_identity();
    for (int i = 0; i < 12; i++)
        matrix.columns[i % 4][i / 4] =
            member->desc.transform.rows[i / 4][i % 4] -
            (i % 4 == 3 ? into->first->desc.transform.rows[i / 4][3] : 0);
    return matrix;
}

static void merge(tw_scene_file *scene_file, tw_arena *scratch, const tw_stand_in_order *order,
                  merger *into, const tw_hlod_member *member) {
    const tw_material_desc *material = tw_recall_material(scene_file, member->desc.material);
    tw_mat4 matrix = matrix_in(into, member), inverse = tw_mat4_inverse(matrix);
    tw_vec3 x = tw_vec3_at(matrix.columns[0]), y = tw_vec3_at(matrix.columns[1]),
            z = tw_vec3_at(matrix.columns[2]);
    float scale = fmaxf(tw_length(x), fmaxf(tw_length(y), tw_length(z)));
    bool mirrors = tw_dot(x, tw_cross(y, z)) < 0;
    tw_mesh_id mesh = level_at(scene_file, member->desc.mesh, order->distance / scale);
    if (!mesh)
        return;
    const tw_triangles *shape =
        far_shape(scene_file, mesh, order->error / scale,
                  into->is_plain && material->color_texture ? member->desc.material : 0);
    if (!tw_count_vertices(scene_file, order->node, shape->vertices.count))
        return;
    uint32_t first_vertex = into->shape.vertices.count;
    for (uint32_t i = 0; i < shape->vertices.count; i++) {
        tw_shape_vertex vertex = shape->vertices.items[i];
        tw_transform_vertex(&vertex, &matrix, &inverse);
        vertex.handedness *= mirrors ? -1 : 1;
        for (int channel = 0; channel < 3; channel++)
            vertex.color[channel] *=
                member->desc.tint[channel] * (into->is_plain ? material->base_color[channel] : 1);
        *TW_PUSH(scratch, &into->shape.vertices) = vertex;
    }
    for (uint32_t i = 0; i < shape->indices.count; i += 3) {
        for (uint32_t corner = 0; corner < 3; corner++)
            *TW_PUSH(scratch, &into->shape.indices) =
                first_vertex + shape->indices.items[i + (mirrors ? 2 - corner : corner)];
        float area = tw_triangle_area(&into->shape, into->shape.indices.count - 3);
        into->area += area;
        into->roughness += area * material->roughness;
        into->metallic += area * material->metallic;
        into->reflectance += area * tw_or(material->reflectance, 0.5f);
    }
}

// Vertex colours end at 1, so what is brighter moves into the tint.
static float take_brightness(tw_triangles *shape) {
    float brightest = 1;
    TW_EACH (tw_shape_vertex, vertex, shape->vertices)
        for (int channel = 0; channel < 3; channel++)
            brightest = fmaxf(brightest, vertex->color[channel]);
    TW_EACH (tw_shape_vertex, vertex, shape->vertices)
        for (int channel = 0; channel < 3; channel++)
            vertex->color[channel] /= brightest;
    return brightest;
}

static tw_object_id add_stand_in(tw_scene_file *scene_file, merger *merged) {
    const tw_object_desc *first = &merged->first->desc;
    float tint = take_brightness(&merged->shape), area = tw_or(merged->area, 1);
    tw_object_desc desc = {sizeof desc,
                           tw_add_mesh(scene_file, &merged->shape, (tw_mesh_desc){0}),
                           first->material,
                           first->layers,
                           tw_transform_of(tw_mat4_identity()),
                           {tint, tint, tint, 1}};
    for (int row = 0; row < 3; row++)
        desc.transform.rows[row][3] = first->transform.rows[row][3];
    memcpy(desc.user, first->user, sizeof desc.user);
    if (merged->is_plain) {
        tw_material_desc material = {
            sizeof material,
            .two_sided = tw_recall_material(scene_file, first->material)->two_sided,
            .metallic = merged->metallic / area, .roughness = merged->roughness / area,
            .reflectance = tw_never_zero(merged->reflectance / area)};
        desc.material = tw_put_material(scene_file, &material);
    }
    return tw_has_errors(scene_file) ? 0 : tw_put_object(scene_file, &desc);
}

// Members with the same key can share a stand-in.
static tw_hash key_of(const tw_hlod_member *member, const tw_material_desc *material) {
    tw_hash key = tw_hash_string(member->desc.layers);
    tw_mix_number(&key, is_plain(material) ? 0 : member->desc.material);
    tw_mix_number(&key, material->two_sided + 2u * (material->metallic >= 0.5f));
    if (member->has_user)
        tw_mix_bytes(&key, member->desc.user, sizeof member->desc.user);
    return key;
}

tw_indices tw_add_stand_ins(tw_scene_file *scene_file, tw_arena *arena,
                            const tw_stand_in_order *order) {
    tw_arena scratch = {0};
    tw_table by_key = {0};
    merger *mergers = TW_NEW(&scratch, merger, order->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < order->count && !tw_has_errors(scene_file); i++) {
        const tw_hlod_member *member = &order->members[i];
        const tw_material_desc *material = tw_recall_material(scene_file, member->desc.material);
        tw_hash key = key_of(member, material);
        if (tw_table_add(&scratch, &by_key, key, &mergers[count]))
            mergers[count++] = (merger){member, is_plain(material)};
        merge(scene_file, &scratch, order, tw_table_find(&by_key, key), member);
    }
    tw_indices objects = {0};
    for (uint32_t i = 0; i < count && !tw_has_errors(scene_file); i++)
        if (mergers[i].shape.indices.count)
            *TW_PUSH(arena, &objects) = add_stand_in(scene_file, &mergers[i]);
    tw_arena_free(&scratch);
    return objects;
}

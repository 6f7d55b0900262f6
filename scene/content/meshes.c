// Meshes, which all share one set of vertex streams so that none is ever bound twice.
#include "scene/content/meshes.h"

#include "scene/state/scene.h"

#include <string.h>

static const float *attribute(const float *values, uint32_t vertex, uint32_t width,
                              const float *otherwise) {
    return values ? values + (size_t)vertex * width : otherwise;
}

static int16_t to_snorm(float value) {
    return (int16_t)lrintf(tw_clamp(value, -1, 1) * 32767);
}

static void write_surface(const tw_mesh_desc *desc, uint32_t vertex, bool compact, void *target) {
    static const float up[3] = {0, 1, 0}, origin[2] = {0}, white[4] = {1, 1, 1, 1};
    static const float along_x[4] = {1, 0, 0, 1};
    tw_full_surface full;
    memcpy(full.normal, attribute(desc->normals, vertex, 3, up), sizeof full.normal);
    memcpy(full.uv, attribute(desc->uvs, vertex, 2, origin), sizeof full.uv);
    memcpy(full.tangent, attribute(desc->tangents, vertex, 4, along_x), sizeof full.tangent);
    const float *color = attribute(desc->colors, vertex, 4, white);
    for (int i = 0; i < 4; i++)
        full.color[i] = (uint16_t)lrintf(tw_clamp(color[i], 0, 1) * 65535);
    if (!compact) {
        memcpy(target, &full, sizeof full);
        return;
    }
    tw_compact_surface *packed = target;
    for (int i = 0; i < 4; i++) {
        packed->normal[i] = to_snorm(i < 3 ? full.normal[i] : 0);
        packed->uv[i % 2] = tw_half(full.uv[i % 2]);
        packed->color[i] = full.color[i];
        packed->tangent[i] = to_snorm(full.tangent[i]);
    }
}

// Rounding the running sum keeps the weights' total at exactly 1.
static void write_skin(const tw_mesh_desc *desc, uint32_t vertex, tw_skin_vertex *skin) {
    static const float first_only[4] = {1};
    const float *weights = attribute(desc->weights, vertex, 4, first_only);
    float sum = 0, whole = 0;
    for (int i = 0; i < 4; i++)
        whole += tw_clamp(weights[i], 0, 1);
    long given = 0;
    for (int i = 0; i < 4; i++) {
        sum += tw_clamp(weights[i], 0, 1);
        long total = whole > 0 ? lrintf(sum / whole * 255) : 255;
        skin->joints[i] = desc->joints ? desc->joints[(size_t)vertex * 4 + i] : 0;
        skin->weights[i] = (uint8_t)(total - given);
        given = total;
    }
}

static void measure(const tw_mesh_desc *desc, tw_prepared_mesh *mesh) {
    float least[3], most[3];
    memcpy(least, desc->positions, sizeof least);
    memcpy(most, desc->positions, sizeof most);
    for (size_t i = 0; i < (size_t)desc->vertex_count * 3; i++) {
        least[i % 3] = fminf(least[i % 3], desc->positions[i]);
        most[i % 3] = fmaxf(most[i % 3], desc->positions[i]);
    }
    tw_sphere bounds = {tw_times(tw_add(tw_vec3_at(least), tw_vec3_at(most)), 0.5f)};
    for (size_t i = 0; i < desc->vertex_count; i++) {
        tw_vec3 offset = tw_subtract(tw_vec3_at(desc->positions + i * 3), bounds.center);
        bounds.radius = fmaxf(bounds.radius, tw_length(offset));
    }
    float margin = fmaxf(desc->margin, 0);
    mesh->bounds = (tw_sphere){bounds.center, bounds.radius + margin};
    mesh->half_size =
        tw_add(tw_subtract(tw_vec3_at(most), bounds.center), (tw_vec3){margin, margin, margin});
}

static void chain_levels(const tw_scene *scene, const tw_prepared_mesh *desc, uint32_t index,
                         tw_scene_mesh *mesh) {
    const tw_scene_mesh *coarser = desc->coarser ? &scene->meshes.items[desc->coarser - 1] : NULL;
    float limit = desc->least_size * desc->least_size;
    mesh->level_count = coarser ? coarser->level_count + 1 : 1;
    mesh->levels[0] = index;
    mesh->limits.sizes[0] = limit;
    for (int level = 1; level < TW_SCENE_MAX_LEVELS; level++) {
        mesh->levels[level] = coarser ? coarser->levels[level - 1] : 0;
        mesh->limits.sizes[level] =
            coarser ? fminf(limit, coarser->limits.sizes[level - 1]) : limit;
    }
    if (coarser) {
        float apart = tw_length(tw_subtract(coarser->bounds.center, mesh->bounds.center));
        mesh->bounds.radius = fmaxf(mesh->bounds.radius, apart + coarser->bounds.radius);
        tw_vec3 offset = tw_absolute(tw_subtract(coarser->bounds.center, mesh->bounds.center));
        mesh->half_size = tw_most(mesh->half_size, tw_add(offset, coarser->half_size));
    }
}

static const char *fault_in(const tw_mesh_desc *desc) {
    if (!desc->positions || !desc->indices || !desc->index_count || desc->index_count % 3)
        return "needs positions, and three indices for each of one or more triangles";
    for (uint32_t i = 0; i < desc->index_count; i++)
        if (desc->indices[i] >= desc->vertex_count)
            return "has an index past its vertices";
    for (size_t i = 0; i < (size_t)desc->vertex_count * 3; i++)
        if (!isfinite(desc->positions[i]))
            return "has a position that is not finite";
    return NULL;
}

tw_result tw_scene_prepare_mesh(const tw_scene *scene, const tw_mesh_desc *desc,
                                tw_prepared_mesh *mesh) {
    tw_mesh_desc ours;
    TW_RT_TRY(TW_READ_STRUCT(&scene->host, &ours, desc));
    const char *fault = fault_in(&ours);
    if (fault)
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT, "a mesh %s", fault);
    size_t count = ours.vertex_count, surface = scene->arrays[TW_GPU_ARRAY_SURFACES].item_bytes;
    uint64_t size = (uint64_t)count * (sizeof(tw_vec3) + surface + sizeof(tw_skin_vertex)) +
                    (uint64_t)ours.index_count * sizeof(uint32_t);
    if (size != (size_t)size)
        return tw_rt_fail(&scene->host, TW_RESULT_OUT_OF_HOST_MEMORY, "a mesh is too large");
    *mesh = (tw_prepared_mesh){tw_rt_allocate(&scene->host, (size_t)size, 1),
                               (size_t)size,
                               ours.vertex_count,
                               ours.index_count,
                               ours.least_size,
                               ours.coarser};
    if (!mesh->bytes)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    measure(&ours, mesh);
    uint8_t *surfaces = mesh->bytes + count * sizeof(tw_vec3);
    tw_skin_vertex *skins = (tw_skin_vertex *)(surfaces + count * surface);
    memcpy(mesh->bytes, ours.positions, count * sizeof(tw_vec3));
    for (uint32_t i = 0; i < count; i++) {
        write_surface(&ours, i, scene->desc.flags & TW_SCENE_COMPACT_VERTICES,
                      surfaces + i * surface);
        write_skin(&ours, i, &skins[i]);
    }
    memcpy(skins + count, ours.indices, ours.index_count * sizeof(uint32_t));
    return TW_RESULT_OK;
}

bool tw_scene_has_mesh(const tw_scene *scene, tw_mesh_id id) {
    return tw_gaps_is_taken(&scene->mesh_gaps, scene->meshes.count, id - 1);
}

tw_result tw_scene_add_prepared_mesh(tw_scene *scene, const tw_prepared_mesh *prepared,
                                     tw_mesh_id *id) {
    const tw_rt_host *host = &scene->host;
    tw_gpu_array *arrays = scene->arrays;
    tw_mesh_id coarser = prepared->coarser;
    if (coarser && !tw_scene_has_mesh(scene, coarser))
        return tw_rt_fail(host, TW_RESULT_INVALID_ARGUMENT,
                          "a mesh names a coarser mesh that doesn't exist");
    if (coarser && scene->meshes.items[coarser - 1].level_count == TW_SCENE_MAX_LEVELS)
        return tw_rt_fail(host, TW_RESULT_INVALID_ARGUMENT,
                          "a mesh has more than four levels of detail");
    TW_RT_TRY(TW_RESERVE_MORE(host, &scene->meshes, 1));
    TW_RT_TRY(tw_gaps_reserve(host, &scene->mesh_gaps));
    TW_RT_TRY(tw_gpu_array_make_room(host, &arrays[TW_GPU_ARRAY_INDICES], prepared->index_count));
    for (int stream = TW_GPU_ARRAY_POSITIONS; stream <= TW_GPU_ARRAY_SKINS; stream++)
        TW_RT_TRY(tw_gpu_array_make_room(host, &arrays[stream], prepared->vertex_count));

    tw_scene_mesh mesh = {.index_count = prepared->index_count,
                          .vertex_count = prepared->vertex_count,
                          .half_size = prepared->half_size,
                          .bounds = prepared->bounds};
    // The streams have always taken and given back the same runs, so they find the same place.
    const uint8_t *bytes = prepared->bytes;
    for (int stream = TW_GPU_ARRAY_POSITIONS; stream <= TW_GPU_ARRAY_SKINS; stream++) {
        mesh.first_vertex = tw_gpu_array_put(&arrays[stream], bytes, mesh.vertex_count);
        bytes += (size_t)mesh.vertex_count * arrays[stream].item_bytes;
    }
    mesh.first_index = tw_gpu_array_put(&arrays[TW_GPU_ARRAY_INDICES], bytes, mesh.index_count);
    uint32_t index = tw_gaps_take(&scene->mesh_gaps, &scene->meshes.count, 1);
    chain_levels(scene, prepared, index, &mesh);
    scene->meshes.items[index] = mesh;
    if (id)
        *id = index + 1;
    return TW_RESULT_OK;
}

tw_result tw_scene_add_mesh(tw_scene *scene, const tw_mesh_desc *desc, tw_mesh_id *id) {
    TW_RT_NEED(scene);
    tw_prepared_mesh prepared = {0};
    TW_RT_TRY(tw_scene_prepare_mesh(scene, desc, &prepared));
    tw_result result = tw_scene_add_prepared_mesh(scene, &prepared, id);
    tw_rt_free(&scene->host, prepared.bytes);
    return result;
}

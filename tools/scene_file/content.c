#include "tools/scene_file/content.h"

#define SAMPLES 4 // along each side of a thumbnail's texel

#define PUT(scene_file, kind, ...)                                               \
    ((scene_file)->chunk ? tw_chunk_add_##kind((scene_file)->chunk, __VA_ARGS__) \
                         : tw_scene_add_##kind((scene_file)->scene, __VA_ARGS__))

tw_hash tw_memory_key(const char *kind, uint32_t id) {
    tw_hash key = tw_hash_string(kind);
    tw_mix_number(&key, id);
    return key;
}

void tw_remember_result(tw_scene_file *scene_file, tw_hash key, const void *value, size_t size) {
    tw_table_add(&scene_file->arena, &scene_file->memory, key,
                 tw_copy(&scene_file->arena, value, size));
}

const void *tw_recall_result(const tw_scene_file *scene_file, tw_hash key) {
    const void *value = tw_table_find(&scene_file->memory, key);
    return value || !scene_file->outer ? value : tw_recall_result(scene_file->outer, key);
}

tw_mesh_id tw_put_mesh(tw_scene_file *scene_file, const tw_mesh_desc *desc) {
    tw_mesh_id id = 0;
    PUT(scene_file, mesh, desc, &id);
    return id;
}

void tw_remember_mesh(tw_scene_file *scene_file, tw_mesh_id id, const tw_triangles *shape,
                      const tw_mesh_desc *desc) {
    tw_known_mesh known = {*shape, .margin = desc->margin, .least_size = desc->least_size,
                           .coarser = desc->coarser};
    tw_shape_bounds(shape, &known.least, &known.most);
    tw_remember_result(scene_file, tw_memory_key("mesh", id), &known, sizeof known);
}

const tw_known_mesh *tw_recall_mesh(const tw_scene_file *scene_file, tw_mesh_id id) {
    return tw_recall_result(scene_file, tw_memory_key("mesh", id));
}

static void shrink(const tw_texture_desc *texture, tw_thumbnail *thumbnail) {
    const size_t side = (size_t)TW_THUMBNAIL_SIZE * SAMPLES;
    float linear[256];
    for (int byte = 0; byte < 256; byte++)
        linear[byte] = tw_from_srgb((float)byte / 255) / (SAMPLES * SAMPLES);
    for (size_t y = 0; y < side; y++) {
        const uint8_t *row =
            texture->pixels + (2 * y + 1) * texture->height / (2 * side) * texture->width * 4;
        for (size_t x = 0; x < side; x++) {
            const uint8_t *pixel = row + (2 * x + 1) * texture->width / (2 * side) * 4;
            tw_vec3 *sum = &thumbnail->texels[y / SAMPLES][x / SAMPLES];
            *sum = tw_add(*sum, (tw_vec3){linear[pixel[0]], linear[pixel[1]], linear[pixel[2]]});
        }
    }
}

tw_texture_id tw_put_texture(tw_scene_file *scene_file, const tw_texture_desc *desc) {
    tw_texture_id id = 0;
    if (PUT(scene_file, texture, desc, &id) == TW_RESULT_OK && !desc->data) {
        tw_thumbnail thumbnail = {0};
        shrink(desc, &thumbnail);
        tw_remember_result(scene_file, tw_memory_key("texture", id), &thumbnail, sizeof thumbnail);
    }
    return id;
}

const tw_thumbnail *tw_recall_texture(const tw_scene_file *scene_file, tw_texture_id id) {
    return tw_recall_result(scene_file, tw_memory_key("texture", id));
}

tw_material_id tw_put_material(tw_scene_file *scene_file, const tw_material_desc *desc) {
    tw_material_id id = 0;
    tw_material_desc known = *desc;
    known.keywords = tw_format(&scene_file->arena, "%s", desc->keywords ? desc->keywords : "");
    if (PUT(scene_file, material, desc, &id) == TW_RESULT_OK)
        tw_remember_result(scene_file, tw_memory_key("material", id), &known, sizeof known);
    return id;
}

const tw_material_desc *tw_recall_material(const tw_scene_file *scene_file, tw_material_id id) {
    return tw_recall_result(scene_file, tw_memory_key("material", id));
}

tw_clip_id tw_put_clip(tw_scene_file *scene_file, const tw_clip_desc *desc) {
    tw_clip_id id = 0;
    PUT(scene_file, clip, desc, &id);
    return id;
}

tw_object_id tw_put_object(tw_scene_file *scene_file, const tw_object_desc *desc) {
    tw_object_id id = 0;
    PUT(scene_file, object, desc, &id);
    return id;
}

tw_hlod_id tw_put_hlod(tw_scene_file *scene_file, const tw_hlod_desc *desc) {
    tw_hlod_id id = 0;
    PUT(scene_file, hlod, desc, &id);
    return id;
}

void tw_put_occluder(tw_scene_file *scene_file, const tw_occluder_desc *desc) {
    PUT(scene_file, occluder, desc);
}

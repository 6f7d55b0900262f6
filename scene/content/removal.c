// Removes meshes, materials, textures and clips. Their places can be filled at once, though frames
// in flight still read them, because each upload waits on the device for the reads before it.
#include "scene/content/clips.h"
#include "scene/content/meshes.h"
#include "scene/content/textures.h"
#include "scene/state/scene.h"

static tw_result refuse_unknown(const tw_scene *scene, const char *noun, uint32_t id) {
    return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT, "there is no %s %u", noun, id);
}

static tw_result refuse_used(const tw_scene *scene, const char *noun, uint32_t id,
                             const char *user) {
    return tw_rt_fail(&scene->host, TW_RESULT_OUT_OF_ORDER,
                      "%s %u can't be removed while %s uses it", noun, id, user);
}

static void remove_group(tw_scene *scene, uint32_t index) {
    tw_scene_group *group = &scene->groups.items[index];
    uint32_t *link = &scene->materials.items[group->material].first_group;
    while (*link != index)
        link = &scene->groups.items[*link].next;
    *link = group->next;
    *group = (tw_scene_group){TW_SCENE_NONE, TW_SCENE_NONE};
    tw_gaps_give_back(&scene->group_gaps, index, 1);
    scene->revision++;
}

tw_result tw_scene_remove_mesh(tw_scene *scene, tw_mesh_id id) {
    TW_RT_NEED(scene);
    if (!tw_scene_has_mesh(scene, id))
        return refuse_unknown(scene, "mesh", id);
    for (uint32_t i = 0; i < scene->groups.count; i++)
        if (scene->groups.items[i].mesh == id - 1 && scene->groups.items[i].object_count)
            return refuse_used(scene, "mesh", id, "an object");
    for (uint32_t i = 0; i < scene->meshes.count; i++)
        if (scene->meshes.items[i].level_count > 1 && scene->meshes.items[i].levels[1] == id - 1)
            return refuse_used(scene, "mesh", id, "a finer mesh");
    for (uint32_t i = 0; i < scene->groups.count; i++)
        if (scene->groups.items[i].mesh == id - 1)
            remove_group(scene, i);
    tw_scene_mesh *mesh = &scene->meshes.items[id - 1];
    for (int stream = TW_GPU_ARRAY_POSITIONS; stream <= TW_GPU_ARRAY_SKINS; stream++)
        tw_gaps_give_back(&scene->arrays[stream].gaps, mesh->first_vertex, mesh->vertex_count);
    tw_gaps_give_back(&scene->arrays[TW_GPU_ARRAY_INDICES].gaps, mesh->first_index,
                      mesh->index_count);
    tw_gaps_give_back(&scene->mesh_gaps, id - 1, 1);
    mesh->level_count = 0;
    return TW_RESULT_OK;
}

tw_result tw_scene_remove_material(tw_scene *scene, tw_material_id id) {
    TW_RT_NEED(scene);
    tw_gpu_array *blocks = &scene->arrays[TW_GPU_ARRAY_MATERIALS];
    if (!tw_gpu_array_has(blocks, id - 1))
        return refuse_unknown(scene, "material", id);
    const tw_scene_material *material = &scene->materials.items[id - 1];
    for (uint32_t i = material->first_group; i != TW_SCENE_NONE; i = scene->groups.items[i].next)
        if (scene->groups.items[i].object_count)
            return refuse_used(scene, "material", id, "an object");
    while (material->first_group != TW_SCENE_NONE)
        remove_group(scene, material->first_group);
    tw_gaps_give_back(&blocks->gaps, id - 1, 1);
    return TW_RESULT_OK;
}

tw_result tw_scene_remove_texture(tw_scene *scene, tw_texture_id id) {
    TW_RT_NEED(scene);
    bool data = id % 2;
    float layer = 0;
    if (!tw_scene_texture_layer(scene, id, data, &layer) ||
        layer <= (data ? TW_FLAT_NORMAL_LAYER : 0))
        return refuse_unknown(scene, "texture", id);
    const tw_gpu_array *blocks = &scene->arrays[TW_GPU_ARRAY_MATERIALS];
    for (uint32_t i = 0; i < blocks->count; i++) {
        const tw_material_block *block = tw_gpu_array_at(blocks, i);
        bool uses = data ? block->normal_texture == layer || block->surface_texture == layer
                         : block->color_texture == layer || block->emission_texture == layer;
        if (uses && tw_gpu_array_has(blocks, i))
            return refuse_used(scene, "texture", id, "a material");
    }
    tw_gpu_array_kind kind = data ? TW_GPU_ARRAY_DATA_TEXTURES : TW_GPU_ARRAY_COLOR_TEXTURES;
    tw_gaps_give_back(&scene->arrays[kind].gaps, id / 2, 1);
    return TW_RESULT_OK;
}

tw_result tw_scene_remove_clip(tw_scene *scene, tw_clip_id id) {
    TW_RT_NEED(scene);
    if (!tw_scene_has_clip(scene, id))
        return refuse_unknown(scene, "clip", id);
    for (uint32_t i = 0; i < scene->objects.count; i++)
        if (scene->objects.items[i].clip == id && scene->objects.items[i].group != TW_SCENE_NONE)
            return refuse_used(scene, "clip", id, "an object");
    const tw_scene_clip *clip = &scene->clips.items[id - 1];
    tw_gaps_give_back(&scene->arrays[TW_GPU_ARRAY_POSES].gaps, clip->first_pose, clip->pose_count);
    tw_gaps_give_back(&scene->clip_gaps, id - 1, 1);
    return TW_RESULT_OK;
}

// Adds a recorded chunk to the scene over several frames, and removes it again.
#include "scene/chunks/content.h"
#include "scene/state/scene.h"

// Turns one of the content's ids into the scene's. Only the chunk's own objects and groups may be
// named, since whatever it tied to others would outlast it.
static tw_result resolve(const tw_chunk_content *content, tw_item_kind kind, uint32_t *id) {
    if (*id < TW_CHUNK_FIRST_ID && kind < TW_ITEM_OBJECT)
        return TW_RESULT_OK;
    uint32_t index = *id - TW_CHUNK_FIRST_ID;
    if (index >= content->receipts.count || content->receipts.items[index].kind != kind ||
        !content->receipts.items[index].id)
        return tw_rt_fail(
            &content->scene->host, TW_RESULT_INVALID_ARGUMENT,
            "a chunk names something that it hasn't added before, or of another kind");
    *id = content->receipts.items[index].id;
    return TW_RESULT_OK;
}

static tw_result add_material(tw_scene *scene, const tw_chunk_content *content,
                              tw_material_desc *desc, uint32_t *id) {
    tw_texture_id *textures[] = {&desc->color_texture, &desc->emission_texture,
                                 &desc->normal_texture, &desc->surface_texture};
    for (uint32_t i = 0; i < TW_RT_COUNT(textures); i++)
        TW_RT_TRY(resolve(content, TW_ITEM_TEXTURE, textures[i]));
    return tw_scene_add_material(scene, desc, id);
}

static tw_result add_hlod(tw_scene *scene, const tw_chunk_content *content, tw_chunk_item *item,
                          uint32_t *id) {
    uint32_t *members = item->memory, objects = item->hlod.object_count + item->hlod.stand_in_count;
    for (uint32_t i = 0; i < objects + item->hlod.child_count; i++)
        TW_RT_TRY(resolve(content, i < objects ? TW_ITEM_OBJECT : TW_ITEM_HLOD, &members[i]));
    return tw_scene_add_hlod(scene, &item->hlod, id);
}

static tw_result add_item(tw_scene *scene, tw_chunk_content *content, uint32_t index,
                          int64_t *budget) {
    tw_chunk_item *item = &content->items.items[index];
    uint32_t *id = &content->receipts.items[index].id;
    switch (content->receipts.items[index].kind) {
    case TW_ITEM_MESH:
        *budget -= (int64_t)item->mesh.size;
        TW_RT_TRY(resolve(content, TW_ITEM_MESH, &item->mesh.coarser));
        return tw_scene_add_prepared_mesh(scene, &item->mesh, id);
    case TW_ITEM_TEXTURE:
        *budget -= (int64_t)item->texture.size;
        return tw_scene_add_prepared_texture(scene, &item->texture, id);
    case TW_ITEM_MATERIAL:
        *budget -= (int64_t)sizeof(tw_material_block);
        return add_material(scene, content, &item->material, id);
    case TW_ITEM_CLIP:
        *budget -= (int64_t)item->clip.pose_count * scene->arrays[TW_GPU_ARRAY_POSES].item_bytes;
        return tw_scene_add_clip(scene, &item->clip, id);
    case TW_ITEM_OBJECT:
        *budget -= (int64_t)sizeof(tw_object_block);
        TW_RT_TRY(resolve(content, TW_ITEM_MESH, &item->object.mesh));
        TW_RT_TRY(resolve(content, TW_ITEM_MATERIAL, &item->object.material));
        TW_RT_TRY(resolve(content, TW_ITEM_CLIP, &item->object.clip));
        return tw_scene_add_object(scene, &item->object, id);
    case TW_ITEM_HLOD:
        return add_hlod(scene, content, item, id);
    default:
        TW_RT_TRY(resolve(content, TW_ITEM_OBJECT, &item->occluder.object));
        return tw_scene_add_occluder(scene, &item->occluder);
    }
}

tw_result tw_chunk_arrive(tw_scene *scene, tw_chunk_content *content, int64_t *budget,
                          bool *whole) {
    const tw_chunk_receipt *receipts = content->receipts.items;
    for (; *budget > 0 && content->next < content->items.count; content->next++)
        if (receipts[content->next].kind < TW_ITEM_OBJECT)
            TW_RT_TRY(add_item(scene, content, content->next, budget));
    if (*budget <= 0)
        return TW_RESULT_OK;
    for (uint32_t i = 0; i < content->items.count; i++)
        if (receipts[i].kind >= TW_ITEM_OBJECT)
            TW_RT_TRY(add_item(scene, content, i, budget));
    tw_chunk_free_items(content);
    *whole = true;
    return TW_RESULT_OK;
}

void tw_chunk_await_variants(tw_scene *scene, const tw_chunk_content *content) {
    for (uint32_t i = 0; i < content->receipts.count; i++) {
        const tw_chunk_receipt *receipt = &content->receipts.items[i];
        if (receipt->kind != TW_ITEM_OBJECT)
            continue;
        const tw_scene_group *group =
            &scene->groups.items[scene->objects.items[receipt->id - 1].group];
        uint32_t variant = scene->materials.items[group->material].variant + group->mirrored;
        scene->variants.items[variant].awaited_layers |= group->layers;
    }
    scene->revision++;
}

// Objects go first, and take their groups and occluders along. Other items use only earlier ones.
void tw_chunk_depart(tw_scene *scene, tw_chunk_content *content, int64_t *budget) {
    typedef tw_result remover(tw_scene *, uint32_t);
    static remover *const removers[] = {[TW_ITEM_MESH] = tw_scene_remove_mesh,
                                        [TW_ITEM_TEXTURE] = tw_scene_remove_texture,
                                        [TW_ITEM_MATERIAL] = tw_scene_remove_material,
                                        [TW_ITEM_CLIP] = tw_scene_remove_clip,
                                        [TW_ITEM_OBJECT] = tw_scene_remove_object};
    for (int objects = 1; content && objects >= 0; objects--) {
        for (uint32_t i = content->receipts.count; i--;) {
            const tw_chunk_receipt *receipt = &content->receipts.items[i];
            if (!receipt->id || receipt->kind > TW_ITEM_OBJECT ||
                (receipt->kind == TW_ITEM_OBJECT) != objects)
                continue;
            removers[receipt->kind](scene, receipt->id);
            *budget -= (int64_t)sizeof(tw_object_block);
        }
    }
    tw_chunk_free(content);
}

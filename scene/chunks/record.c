// Records a chunk. This runs beside frames, so it reads only what never changes in the scene.
#include "scene/chunks/content.h"
#include "scene/content/clips.h"
#include "scene/content/hlods.h"
#include "scene/state/scene.h"

#include <string.h>

// Keeps an item if making it succeeded, and takes over its memory.
static tw_result keep(tw_chunk_content *content, tw_result result, tw_item_kind kind,
                      const tw_chunk_item *item, uint32_t *id) {
    const tw_rt_host *host = &content->scene->host;
    if (result == TW_RESULT_OK)
        result = TW_RESERVE_MORE(host, &content->items, 1);
    if (result == TW_RESULT_OK)
        result = TW_RESERVE_MORE(host, &content->receipts, 1);
    if (result != TW_RESULT_OK) {
        tw_rt_free(host, item->memory);
        return content->failure = result;
    }
    if (id)
        *id = TW_CHUNK_FIRST_ID + content->items.count;
    content->items.items[content->items.count++] = *item;
    content->receipts.items[content->receipts.count++] = (tw_chunk_receipt){kind};
    return TW_RESULT_OK;
}

typedef struct piece {
    const void *bytes; // or NULL
    size_t size;
} piece;

static piece text_piece(const char *text) {
    return (piece){text, text ? strlen(text) + 1 : 0};
}

// Copies pieces into an item's memory, and points them there.
static tw_result copy_pieces(const tw_chunk_content *content, tw_chunk_item *item, piece *pieces,
                             size_t count) {
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size += pieces[i].size;
    uint8_t *end = item->memory = tw_rt_allocate(&content->scene->host, size, 1);
    if (!end)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (size_t i = 0; i < count; end += pieces[i++].size)
        if (pieces[i].bytes)
            pieces[i].bytes = memcpy(end, pieces[i].bytes, pieces[i].size);
    return TW_RESULT_OK;
}

tw_result tw_chunk_add_mesh(tw_chunk_content *content, const tw_mesh_desc *desc, tw_mesh_id *id) {
    TW_RT_NEED(content);
    tw_chunk_item item = {.mesh = {0}};
    tw_result result = tw_scene_prepare_mesh(content->scene, desc, &item.mesh);
    item.memory = item.mesh.bytes;
    return keep(content, result, TW_ITEM_MESH, &item, id);
}

tw_result tw_chunk_add_texture(tw_chunk_content *content, const tw_texture_desc *desc,
                               tw_texture_id *id) {
    TW_RT_NEED(content);
    tw_chunk_item item = {.texture = {0}};
    tw_result result = tw_scene_prepare_texture(content->scene, desc, &item.texture);
    item.memory = item.texture.bytes;
    return keep(content, result, TW_ITEM_TEXTURE, &item, id);
}

static tw_result copy_material(const tw_chunk_content *content, const tw_material_desc *desc,
                               tw_chunk_item *item) {
    tw_material_desc *ours = &item->material;
    TW_RT_TRY(TW_READ_STRUCT(&content->scene->host, ours, desc));
    piece texts[] = {text_piece(ours->shader), text_piece(ours->keywords)};
    TW_RT_TRY(copy_pieces(content, item, texts, TW_RT_COUNT(texts)));
    ours->struct_size = sizeof *ours;
    ours->shader = texts[0].bytes;
    ours->keywords = texts[1].bytes;
    return TW_RESULT_OK;
}

tw_result tw_chunk_add_material(tw_chunk_content *content, const tw_material_desc *desc,
                                tw_material_id *id) {
    TW_RT_NEED(content);
    tw_chunk_item item = {0};
    return keep(content, copy_material(content, desc, &item), TW_ITEM_MATERIAL, &item, id);
}

static tw_result copy_clip(const tw_chunk_content *content, const tw_clip_desc *desc,
                           tw_chunk_item *item) {
    tw_clip_desc *ours = &item->clip;
    TW_RT_TRY(tw_scene_read_clip(content->scene, desc, ours));
    piece poses = {ours->matrices,
                   (size_t)ours->pose_count * ours->joint_count * sizeof(tw_transform)};
    TW_RT_TRY(copy_pieces(content, item, &poses, 1));
    ours->struct_size = sizeof *ours;
    ours->matrices = poses.bytes;
    return TW_RESULT_OK;
}

tw_result tw_chunk_add_clip(tw_chunk_content *content, const tw_clip_desc *desc, tw_clip_id *id) {
    TW_RT_NEED(content);
    tw_chunk_item item = {0};
    return keep(content, copy_clip(content, desc, &item), TW_ITEM_CLIP, &item, id);
}

static tw_result copy_object(const tw_chunk_content *content, const tw_object_desc *desc,
                             tw_chunk_item *item) {
    tw_object_desc *ours = &item->object;
    TW_RT_TRY(TW_READ_STRUCT(&content->scene->host, ours, desc));
    piece layers = text_piece(ours->layers);
    if (ours->layers && content->last_layers && strcmp(ours->layers, content->last_layers) == 0)
        layers.bytes = content->last_layers;
    else if (ours->layers)
        TW_RT_TRY(copy_pieces(content, item, &layers, 1));
    ours->struct_size = sizeof *ours;
    ours->layers = layers.bytes;
    return TW_RESULT_OK;
}

tw_result tw_chunk_add_object(tw_chunk_content *content, const tw_object_desc *desc,
                              tw_object_id *id) {
    TW_RT_NEED(content);
    tw_chunk_item item = {0};
    TW_RT_TRY(keep(content, copy_object(content, desc, &item), TW_ITEM_OBJECT, &item, id));
    content->last_layers = item.object.layers;
    return TW_RESULT_OK;
}

// Its memory holds the objects, the stand-ins and the children, in that order.
static tw_result copy_hlod(const tw_chunk_content *content, const tw_hlod_desc *desc,
                           tw_chunk_item *item) {
    tw_hlod_desc *ours = &item->hlod;
    TW_RT_TRY(tw_scene_read_hlod(content->scene, desc, ours));
    piece lists[] = {{ours->objects, ours->object_count * sizeof(uint32_t)},
                     {ours->stand_ins, ours->stand_in_count * sizeof(uint32_t)},
                     {ours->children, ours->child_count * sizeof(uint32_t)}};
    TW_RT_TRY(copy_pieces(content, item, lists, TW_RT_COUNT(lists)));
    ours->struct_size = sizeof *ours;
    ours->objects = lists[0].bytes;
    ours->stand_ins = lists[1].bytes;
    ours->children = lists[2].bytes;
    return TW_RESULT_OK;
}

tw_result tw_chunk_add_hlod(tw_chunk_content *content, const tw_hlod_desc *desc, tw_hlod_id *id) {
    TW_RT_NEED(content);
    tw_chunk_item item = {0};
    return keep(content, copy_hlod(content, desc, &item), TW_ITEM_HLOD, &item, id);
}

tw_result tw_chunk_add_occluder(tw_chunk_content *content, const tw_occluder_desc *desc) {
    TW_RT_NEED(content);
    tw_chunk_item item = {0};
    tw_result result = TW_READ_STRUCT(&content->scene->host, &item.occluder, desc);
    item.occluder.struct_size = sizeof item.occluder;
    return keep(content, result, TW_ITEM_OCCLUDER, &item, NULL);
}

void tw_chunk_free_items(tw_chunk_content *content) {
    const tw_rt_host *host = &content->scene->host;
    while (content->items.count)
        tw_rt_free(host, content->items.items[--content->items.count].memory);
    tw_rt_free(host, content->items.items);
    content->items.items = NULL;
    content->items.capacity = 0;
}

void tw_chunk_free(tw_chunk_content *content) {
    if (!content)
        return;
    const tw_rt_host *host = &content->scene->host;
    tw_chunk_free_items(content);
    tw_rt_free(host, content->receipts.items);
    tw_rt_free(host, content);
}

tw_result tw_chunk_record(const tw_scene *scene, const tw_chunk_desc *desc,
                          tw_chunk_content **content) {
    tw_chunk_content *made = tw_rt_allocate(&scene->host, 1, sizeof *made);
    *content = NULL;
    if (!made)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    made->scene = scene;
    tw_result result = desc->load(desc->user, made);
    result = result == TW_RESULT_OK ? made->failure : result;
    if (result == TW_RESULT_OK)
        *content = made;
    else
        tw_chunk_free(made);
    return result;
}

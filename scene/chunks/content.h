// A chunk's content: recorded on a loading thread, then added to the scene and removed from it.
#ifndef TW_SCENE_CHUNKS_CONTENT_H
#define TW_SCENE_CHUNKS_CONTENT_H

#include "scene/base/array.h"
#include "scene/content/meshes.h"
#include "scene/content/textures.h"

#include <tilewright/world.h>

// An id that a content gives out is this plus the index of an item.
#define TW_CHUNK_FIRST_ID 0x80000000u

typedef enum tw_item_kind {
    TW_ITEM_MESH,
    TW_ITEM_TEXTURE,
    TW_ITEM_MATERIAL,
    TW_ITEM_CLIP,
    // From here on they show, and are all added in one frame.
    TW_ITEM_OBJECT,
    TW_ITEM_HLOD,
    TW_ITEM_OCCLUDER
} tw_item_kind;

// One call's descriptor.
typedef struct tw_chunk_item {
    void *memory; // that the descriptor points into, or NULL
    union {
        tw_prepared_mesh mesh;
        tw_prepared_texture texture;
        tw_material_desc material;
        tw_clip_desc clip;
        tw_object_desc object;
        tw_hlod_desc hlod;
        tw_occluder_desc occluder;
    };
} tw_chunk_item;

// What is kept of an item while its chunk is present.
typedef struct tw_chunk_receipt {
    tw_item_kind kind;
    uint32_t id; // in the scene; 0 until it is added
} tw_chunk_receipt;

struct tw_chunk_content {
    const tw_scene *scene;
    tw_result failure; // of a call that `load` may not have checked
    TW_ARRAY(tw_chunk_item) items;
    TW_ARRAY(tw_chunk_receipt) receipts; // by item
    const char *last_layers;             // which most objects share with the one before
    uint32_t next;                       // the first item that arriving hasn't looked at
};

// record.c

// Runs a chunk's callback. After a failure `content` is NULL.
tw_result tw_chunk_record(const tw_scene *scene, const tw_chunk_desc *desc,
                          tw_chunk_content **content);
void tw_chunk_free_items(tw_chunk_content *content);
void tw_chunk_free(tw_chunk_content *content);

// arrival.c. These take the bytes that they move from `budget`.

// Adds items while the budget is above 0. Once all are added, `whole` is set.
tw_result tw_chunk_arrive(tw_scene *scene, tw_chunk_content *content, int64_t *budget, bool *whole);

// Has the pipelines of its objects compiled even when it is away.
void tw_chunk_await_variants(tw_scene *scene, const tw_chunk_content *content);

// Removes whatever was added, and frees the content.
void tw_chunk_depart(tw_scene *scene, tw_chunk_content *content, int64_t *budget);

#endif

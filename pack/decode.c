// From compressed blocks to SPIR-V.
#include "pack/decode.h"

#include "pack/validate.h"

#include <string.h>

// For a context in the caller's memory.
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

#define SPIRV_MAGIC 0x07230203u

typedef struct buffer {
    void *bytes;
    size_t capacity;
} buffer;

// zstd's context follows it in memory.
typedef struct tw_packed_workspace {
    ZSTD_DCtx *context;
    uint32_t block; // the one in `decoded`, or none
    buffer decoded, words;
} workspace;

static workspace *workspace_of(tw_packed_decoder *decoder) {
    if (decoder->workspace)
        return decoder->workspace;
    size_t start = (sizeof(workspace) + 7) & ~(size_t)7, size = ZSTD_estimateDCtxSize();
    workspace *work = tw_packed_allocate(&decoder->pack->allocator, start + size);
    if (!work)
        return NULL;
    *work = (workspace){.context = ZSTD_initStaticDCtx((char *)work + start, size),
                        .block = TW_PACKED_NONE};
    decoder->workspace = work;
    return work;
}

static bool reserve(const tw_packed *pack, buffer *room, size_t size) {
    if (room->capacity >= size)
        return true;
    tw_packed_release(&pack->allocator, room->bytes);
    room->bytes = tw_packed_allocate(&pack->allocator, size);
    room->capacity = room->bytes ? size : 0;
    return room->bytes != NULL;
}

tw_packed_status tw_packed_decompress(tw_packed_decoder *decoder, void *target, size_t size,
                                      const void *frame, size_t frame_size) {
    workspace *work = workspace_of(decoder);
    if (!work || !work->context)
        return TW_PACKED_NO_MEMORY;
    size_t decoded = ZSTD_decompressDCtx(work->context, target, size, frame, frame_size);
    return decoded == size ? TW_PACKED_OK : TW_PACKED_DAMAGED;
}

static tw_packed_status load_block(tw_packed_decoder *decoder, uint32_t index) {
    const tw_packed *pack = decoder->pack;
    const tw_packed_block *block = &pack->blocks.items[index];
    workspace *work = decoder->workspace;
    if (work->block == index)
        return TW_PACKED_OK;
    work->block = TW_PACKED_NONE;
    if (!reserve(pack, &work->decoded, block->size))
        return TW_PACKED_NO_MEMORY;
    tw_packed_status status =
        tw_packed_decompress(decoder, work->decoded.bytes, block->size,
                             TW_PACKED_AT(pack, code, block->code), block->code.count);
    if (!status)
        work->block = index;
    return status;
}

tw_packed_status tw_packed_decode(tw_packed_decoder *decoder, uint32_t module,
                                  const uint32_t **words) {
    const tw_packed_module *record = &decoder->pack->modules.items[module];
    workspace *work = workspace_of(decoder);
    if (!work || !reserve(decoder->pack, &work->words, (size_t)record->word_count * 4))
        return TW_PACKED_NO_MEMORY;
    tw_packed_status status = load_block(decoder, record->block);
    if (status)
        return status;
    if (record->size != record->word_count * 4)
        return TW_PACKED_DAMAGED;
    memcpy(work->words.bytes, (const uint8_t *)work->decoded.bytes + record->offset, record->size);
    *words = work->words.bytes;
    return **words == SPIRV_MAGIC ? TW_PACKED_OK : TW_PACKED_DAMAGED;
}

void tw_packed_decoder_free(tw_packed_decoder *decoder) {
    workspace *work = decoder->workspace;
    if (!work)
        return;
    tw_packed_release(&decoder->pack->allocator, work->decoded.bytes);
    tw_packed_release(&decoder->pack->allocator, work->words.bytes);
    tw_packed_release(&decoder->pack->allocator, work);
    decoder->workspace = NULL;
}

// From compressed blocks to SPIR-V.
#include "pack/decode.h"

#include "pack/allocator.h"

#include <string.h>

// For a context in the caller's memory.
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

#define SPIRV_MAGIC 0x07230203u
#define SPIRV_HEADER_WORDS 5

typedef struct buffer {
    void *bytes;
    size_t capacity;
} buffer;

typedef struct decoded_block {
    uint32_t index; // or none
    buffer contents;
} decoded_block;

// zstd's context follows it in memory.
typedef struct tw_packed_workspace {
    ZSTD_DCtx *context;
    decoded_block base, derived;
    buffer words;
} workspace;

static workspace *workspace_of(tw_packed_decoder *decoder) {
    if (decoder->workspace)
        return decoder->workspace;
    size_t start = (sizeof(workspace) + 7) & ~(size_t)7, size = ZSTD_estimateDCtxSize();
    workspace *work = tw_packed_allocate(&decoder->pack->allocator, start + size);
    ZSTD_DCtx *context = work ? ZSTD_initStaticDCtx((char *)work + start, size) : NULL;
    if (!context) {
        tw_packed_release(&decoder->pack->allocator, work);
        return NULL;
    }
    *work = (workspace){
        .context = context, .base.index = TW_PACKED_NONE, .derived.index = TW_PACKED_NONE};
    decoder->workspace = work;
    return work;
}

static bool reserve(const tw_packed *pack, buffer *target, size_t size) {
    if (target->capacity >= size)
        return true;
    tw_packed_release(&pack->allocator, target->bytes);
    target->bytes = tw_packed_allocate(&pack->allocator, size);
    target->capacity = target->bytes ? size : 0;
    return target->bytes != NULL;
}

tw_packed_status tw_packed_decompress(tw_packed_decoder *decoder, void *target, size_t size,
                                      const void *frame, size_t frame_size) {
    workspace *work = workspace_of(decoder);
    if (!work)
        return TW_PACKED_NO_MEMORY;
    size_t decoded = ZSTD_decompressDCtx(work->context, target, size, frame, frame_size);
    return decoded == size ? TW_PACKED_OK : TW_PACKED_DAMAGED;
}

static decoded_block *slot_for(workspace *work, const tw_packed_block *block) {
    return block->base == TW_PACKED_NONE ? &work->base : &work->derived;
}

static tw_packed_status load_block(const tw_packed *pack, workspace *work, uint32_t index) {
    const tw_packed_block *block = &pack->blocks.items[index];
    decoded_block *slot = slot_for(work, block);
    if (slot->index == index)
        return TW_PACKED_OK;
    size_t prefix_size = 0;
    if (block->base != TW_PACKED_NONE) {
        tw_packed_status status = load_block(pack, work, block->base);
        if (status)
            return status;
        prefix_size = pack->blocks.items[block->base].size;
    }
    slot->index = TW_PACKED_NONE;
    if (!reserve(pack, &slot->contents, block->size))
        return TW_PACKED_NO_MEMORY;
    size_t size = ZSTD_decompress_usingDict(
        work->context, slot->contents.bytes, block->size, TW_PACKED_AT(pack, code, block->code),
        block->code.count, prefix_size ? work->base.contents.bytes : NULL, prefix_size);
    if (size != block->size)
        return TW_PACKED_DAMAGED;
    slot->index = index;
    return TW_PACKED_OK;
}

typedef struct code_reader {
    const uint8_t *next, *end;
    uint32_t recent;
    bool overran;
} code_reader;

static uint32_t read_byte(code_reader *reader) {
    if (reader->next < reader->end)
        return *reader->next++;
    reader->overran = true;
    return 0;
}

static uint32_t read_number(code_reader *reader) {
    uint32_t first = read_byte(reader), number = 0;
    if (first < TW_PACKED_CODE_SMALL)
        return first;
    if (first < TW_PACKED_CODE_NEAR)
        return reader->recent + 1 - (first - TW_PACKED_CODE_SMALL);
    if (first < TW_PACKED_CODE_SHORT)
        return (first - TW_PACKED_CODE_NEAR) << 8 | read_byte(reader);
    for (uint32_t shift = 0; shift < 32; shift += 8)
        number |= read_byte(reader) << shift;
    return number;
}

// True if the code is exactly `count` words of whole instructions.
static bool read_words(code_reader reader, uint32_t *words, uint32_t count) {
    uint32_t at = 0;
    while (at < SPIRV_HEADER_WORDS)
        words[at++] = read_number(&reader);
    while (at < count) {
        uint32_t opcode = read_number(&reader), length = read_number(&reader);
        if (!length || length > count - at || (opcode | length) > UINT16_MAX)
            return false;
        words[at] = length << 16 | opcode;
        for (uint32_t i = 1; i < length; i++)
            words[at + i] = read_number(&reader);
        if (length > 3)
            reader.recent = words[at + 2];
        at += length;
    }
    return words[0] == SPIRV_MAGIC && reader.next == reader.end && !reader.overran;
}

tw_packed_status tw_packed_decode(tw_packed_decoder *decoder, uint32_t module,
                                  const uint32_t **words) {
    const tw_packed *pack = decoder->pack;
    const tw_packed_module *record = &pack->modules.items[module];
    workspace *work = workspace_of(decoder);
    if (!work || !reserve(pack, &work->words, (size_t)record->word_count * 4))
        return TW_PACKED_NO_MEMORY;
    tw_packed_status status = load_block(pack, work, record->block);
    if (status)
        return status;
    const uint8_t *block = slot_for(work, &pack->blocks.items[record->block])->contents.bytes;
    code_reader reader = {block + record->offset, block + record->offset + record->size};
    *words = work->words.bytes;
    return read_words(reader, work->words.bytes, record->word_count) ? TW_PACKED_OK
                                                                     : TW_PACKED_DAMAGED;
}

void tw_packed_decoder_free(tw_packed_decoder *decoder) {
    workspace *work = decoder->workspace;
    if (!work)
        return;
    tw_packed_release(&decoder->pack->allocator, work->base.contents.bytes);
    tw_packed_release(&decoder->pack->allocator, work->derived.contents.bytes);
    tw_packed_release(&decoder->pack->allocator, work->words.bytes);
    tw_packed_release(&decoder->pack->allocator, work);
    decoder->workspace = NULL;
}

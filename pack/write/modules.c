// Packs SPIR-V modules into compressed blocks. Module i is the build's module i, and its rolled
// modules come last.
//
// Variants of a shader are made of the same stretches of code in different combinations. So a few
// modules, picked from all over a family of neighbours, go into a base block that holds nearly
// every stretch, and the family's other blocks, which can then be small, refer to it.
#include "pack/messages.h"
#include "pack/write/tables.h"
#include "support/threads.h"
#include "variants/spirv/module.h"

#include <string.h>
#include <zstd.h>

// In bytes of SPIR-V, of which the word code takes about a third.
#define BLOCK_BYTES (256u << 10)
#define FAMILY_BYTES (32 * BLOCK_BYTES)
#define COMPRESSION_LEVEL 6

#define MOST_CODE_BYTES_A_WORD 8

typedef struct block {
    tw_indices modules;
    size_t spirv_bytes;
    uint32_t base;
    uint8_t *code; // kept only for a base
    size_t size, frame_size;
    const void *frame;
} block;

typedef struct worker {
    ZSTD_CCtx *context;
    tw_arena kept;
    uint8_t *room; // for a block's code
    size_t room_size;
} worker;

typedef struct compression {
    tw_arena *arena;
    TW_LIST(tw_module) code;
    tw_packed_module *modules;
    TW_LIST(block) blocks;
    worker *workers;
    bool doing_bases;
} compression;

static uint8_t *write_number(uint8_t *out, uint32_t number, uint32_t recent) {
    uint32_t distance = recent + 1 - number;
    if (number < TW_PACKED_CODE_SMALL) {
        *out++ = (uint8_t)number;
    } else if (distance < TW_PACKED_CODE_NEAR - TW_PACKED_CODE_SMALL) {
        *out++ = (uint8_t)(TW_PACKED_CODE_SMALL + distance);
    } else if (number >> 8 < TW_PACKED_CODE_SHORT - TW_PACKED_CODE_NEAR) {
        *out++ = (uint8_t)(TW_PACKED_CODE_NEAR + (number >> 8));
        *out++ = (uint8_t)number;
    } else {
        *out++ = TW_PACKED_CODE_SHORT;
        for (uint32_t shift = 0; shift < 32; shift += 8)
            *out++ = (uint8_t)(number >> shift);
    }
    return out;
}

static uint8_t *write_words(tw_arena *scratch, uint8_t *out, const tw_module *module) {
    const uint32_t *words = tw_module_words(scratch, module), *end = words + module->word_count;
    for (uint32_t i = 0; i < TW_SPIRV_HEADER_WORDS; i++)
        out = write_number(out, *words++, 0);
    for (uint32_t recent = 0; words < end;) {
        uint32_t length = *words >> 16;
        // Opcodes and lengths are never near an id but by chance, which would only spoil a match.
        out = write_number(out, *words & UINT16_MAX, 0);
        out = write_number(out, length, 0);
        for (uint32_t i = 1; i < length; i++)
            out = write_number(out, words[i], recent);
        if (length > 3)
            recent = words[2];
        words += length;
    }
    return out;
}

static void compress_block(void *context, uint32_t index, uint32_t worker_index) {
    compression *state = context;
    block *target = &state->blocks.items[index];
    if ((target->base == TW_PACKED_NONE) != state->doing_bases)
        return;
    worker *own = &state->workers[worker_index];
    if (!own->context)
        own->context = ZSTD_createCCtx();

    tw_arena scratch = {0};
    const size_t most = target->spirv_bytes / 4 * MOST_CODE_BYTES_A_WORD;
    if (most > own->room_size)
        own->room = tw_allocate(&own->kept, own->room_size = most + most / 2, 1);
    uint8_t *code = own->room, *end = code;
    for (uint32_t i = 0; i < target->modules.count; i++) {
        tw_packed_module *record = &state->modules[target->modules.items[i]];
        record->block = index;
        record->offset = (uint32_t)(end - code);
        end = write_words(&scratch, end, &state->code.items[target->modules.items[i]]);
        record->size = (uint32_t)(end - code) - record->offset;
    }
    target->size = (size_t)(end - code);
    if (state->doing_bases)
        target->code = tw_copy(&own->kept, code, target->size);

    const block *base = state->doing_bases ? &(block){0} : &state->blocks.items[target->base];
    size_t capacity = ZSTD_compressBound(target->size);
    void *frame = tw_allocate(&scratch, capacity, 1);
    target->frame_size = ZSTD_compress_usingDict(own->context, frame, capacity, code, target->size,
                                                 base->code, base->size, COMPRESSION_LEVEL);
    if (!ZSTD_isError(target->frame_size))
        target->frame = tw_copy(&own->kept, frame, target->frame_size);
    tw_arena_free(&scratch);
}

static size_t bytes_of(const compression *state, uint32_t module) {
    return (size_t)state->code.items[module].word_count * 4;
}

static void add_to_block(compression *state, uint32_t index, uint32_t module) {
    block *target = &state->blocks.items[index];
    *TW_PUSH(state->arena, &target->modules) = module;
    target->spirv_bytes += bytes_of(state, module);
}

static uint32_t add_block(compression *state, uint32_t base) {
    TW_PUSH(state->arena, &state->blocks)->base = base;
    return state->blocks.count - 1;
}

static void divide_family(compression *state, uint32_t first, uint32_t count) {
    uint32_t base = add_block(state, TW_PACKED_NONE), current = base;
    bool *in_base = TW_NEW(state->arena, bool, count);
    // Steps of the golden ratio spread evenly, and never fall in with the keywords' periods.
    for (uint32_t step = 1; step <= count && state->blocks.items[base].spirv_bytes < BLOCK_BYTES;
         step++) {
        uint32_t pick = (uint32_t)((uint64_t)(step * 0x9E3779B9u) * count >> 32);
        while (in_base[pick])
            pick = (pick + 1) % count;
        in_base[pick] = true;
        add_to_block(state, base, first + pick);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (in_base[i])
            continue;
        if (state->blocks.items[current].spirv_bytes >= BLOCK_BYTES)
            current = add_block(state, base);
        add_to_block(state, current, first + i);
    }
}

static void divide_into_blocks(compression *state) {
    for (uint32_t first = 0, end = 0; first < state->code.count; first = end) {
        for (size_t bytes = 0; end < state->code.count && bytes < FAMILY_BYTES; end++)
            bytes += bytes_of(state, end);
        divide_family(state, first, end - first);
    }
}

static tw_packed_module *describe_modules(const compression *state, const tw_build *build) {
    tw_packed_module *modules = TW_NEW(state->arena, tw_packed_module, state->code.count);
    for (uint32_t i = 0; i < state->code.count; i++) {
        const tw_module *module = &state->code.items[i];
        modules[i] = (tw_packed_module){.stage = tw_stages[module->stage].shader_bit,
                                        .word_count = module->word_count,
                                        .workgroup = {1, 1, 1}};
    }
    for (uint32_t s = 0; s < build->sets.count; s++) {
        for (uint32_t i = 0; i < build->sets.items[s].variants.count; i++) {
            const tw_variant *variant = &build->sets.items[s].variants.items[i];
            const tw_stage stage = tw_dispatched_stage(variant);
            for (; variant && stage != TW_STAGE_COUNT; variant = variant->other_alpha)
                memcpy(modules[variant->modules[stage]].workgroup, variant->local_size,
                       sizeof variant->local_size);
        }
    }
    return modules;
}

static void put_block(tw_tables *tables, const block *given) {
    if (!given->frame) {
        tw_report(tables->diagnostics, (tw_location){0}, TW_MESSAGE_PACK_LIMIT,
                  ZSTD_getErrorName(given->frame_size));
        return;
    }
    tw_packed_block record = {tw_next_range(tables, TW_PACKED_CODE, (uint32_t)given->frame_size),
                              (uint32_t)given->size, given->base};
    tw_append_bytes(&tables->bytes[TW_PACKED_CODE], given->frame, given->frame_size);
    tw_put(tables, TW_PACKED_BLOCKS, &record);
}

void tw_put_modules(tw_tables *tables, const tw_build *build) {
    compression state = {tables->arena, .workers = TW_NEW(tables->arena, worker, tables->threads)};
    for (uint32_t i = 0; i < build->modules.count; i++)
        *TW_PUSH(state.arena, &state.code) = build->modules.items[i];
    for (uint32_t i = 0; i < build->rolled_modules.count; i++)
        *TW_PUSH(state.arena, &state.code) = build->rolled_modules.items[i];
    state.modules = describe_modules(&state, build);
    divide_into_blocks(&state);
    state.doing_bases = true;
    tw_parallel_for(tables->threads, state.blocks.count, compress_block, &state);
    state.doing_bases = false;
    tw_parallel_for(tables->threads, state.blocks.count, compress_block, &state);

    for (uint32_t i = 0; i < state.blocks.count; i++)
        put_block(tables, &state.blocks.items[i]);
    for (uint32_t i = 0; i < state.code.count; i++) {
        tables->features |= state.modules[i].stage & TW_BASIC_STAGES ? 0 : TW_PACKED_MORE_STAGES;
        tw_put(tables, TW_PACKED_MODULES, &state.modules[i]);
    }
    for (uint32_t i = 0; i < tables->threads; i++) {
        ZSTD_freeCCtx(state.workers[i].context);
        tw_arena_free(&state.workers[i].kept);
    }
}

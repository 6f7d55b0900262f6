#include "variants/spirv/fuse/capture.h"

#define ROW_BYTES 16

// Up to the end of its last scalar. It is all or part of a member of `holder`, whose decorations
// say how matrices lie.
static uint32_t bytes_of(const tw_spirv *module, uint32_t id, uint32_t holder, uint32_t member) {
    const tw_instruction *type = tw_spirv_definition(module, id);
    uint32_t end = 0;
    if (type->opcode == SpvOpTypeMatrix) {
        const uint32_t rows = tw_spirv_definition(module, type->words[2])->words[3];
        const bool by_row =
            tw_spirv_member_decoration(module, holder, member, SpvDecorationRowMajor);
        return ((by_row ? rows : type->words[3]) - 1) *
                   *tw_spirv_member_decoration(module, holder, member, SpvDecorationMatrixStride) +
               4 * (by_row ? type->words[3] : rows);
    }
    if (type->opcode == SpvOpTypeArray)
        return (tw_spirv_array_length(module, type) - 1) *
                   *tw_spirv_decoration(module, id, SpvDecorationArrayStride) +
               bytes_of(module, type->words[2], holder, member);
    if (type->opcode != SpvOpTypeStruct)
        return type->opcode == SpvOpTypeVector ? 4 * type->words[3] : 4;
    for (uint32_t i = 0; i + 2 < type->count; i++) {
        const uint32_t own = *tw_spirv_member_decoration(module, id, i, SpvDecorationOffset) +
                             bytes_of(module, type->words[2 + i], id, i);
        end = own > end ? own : end;
    }
    return end;
}

static void note_use(const tw_spirv *module, const tw_instruction *at, tw_captured_block *block) {
    const tw_instruction *type = tw_spirv_pointee(module, block->variable);
    uint32_t chosen = 0;
    const bool is_one = at->opcode == SpvOpAccessChain && at->count > 4 &&
                        tw_spirv_evaluate(module, at->words[4], &chosen);
    for (uint32_t i = chosen; i < (is_one ? chosen + 1 : type->count - 2); i++) {
        const uint32_t start =
            *tw_spirv_member_decoration(module, type->result, i, SpvDecorationOffset);
        const uint32_t end = start + bytes_of(module, type->words[2 + i], type->result, i);
        block->start = block->end && block->start < start ? block->start : start;
        block->end = block->end > end ? block->end : end;
    }
}

tw_captured_blocks tw_find_captured_blocks(tw_arena *arena, const tw_spirv *module,
                                           uint32_t pass_set) {
    tw_captured_blocks blocks = {0};
    uint32_t row = 0;
    TW_EACH (const uint32_t, id, module->globals) {
        const tw_instruction *variable = tw_spirv_definition(module, *id);
        const uint32_t *set = tw_spirv_decoration(module, *id, SpvDecorationDescriptorSet);
        if (variable->words[3] != SpvStorageClassPushConstant &&
            (variable->words[3] != SpvStorageClassUniform || !set || *set == pass_set))
            continue;
        tw_captured_block block = {variable, .first_row = row};
        for (uint32_t i = module->first_function; i < module->instructions.count; i++) {
            const tw_instruction *at = &module->instructions.items[i];
            for (uint32_t k = 1; k < at->count; k++)
                if (at->is_id[k] && at->words[k] == *id)
                    note_use(module, at, &block);
        }
        row += (block.end + ROW_BYTES - 1) / ROW_BYTES;
        *TW_PUSH(arena, &blocks) = block;
    }
    return blocks;
}

// ---- The shader that copies them ----

// In the block's place, and with a member for each of its words that count.
static uint32_t declare_words(tw_emitter *e, const tw_spirv *module,
                              const tw_captured_block *block) {
    const SpvStorageClass storage = (SpvStorageClass)block->variable->words[3];
    const uint32_t count = (block->end - block->start) / 4, word = tw_int_type(e, 1);
    uint32_t *words = TW_NEW(e->arena, uint32_t, 2 + count);
    words[0] = SpvOpTypeStruct;
    words[1] = e->bound++;
    for (uint32_t i = 0; i < count; i++) {
        words[2 + i] = word;
        TW_EMIT(e, annotations, SpvOpMemberDecorate, words[1], i, SpvDecorationOffset,
                block->start + 4 * i);
    }
    tw_emit_words(e, &e->declarations, words, 2 + count);
    TW_EMIT(e, annotations, SpvOpDecorate, words[1], SpvDecorationBlock);
    const uint32_t pointer = tw_pointer_type(e, storage, words[1]), variable = e->bound++;
    TW_EMIT(e, declarations, SpvOpVariable, pointer, variable, storage);
    static const SpvDecoration places[] = {SpvDecorationDescriptorSet, SpvDecorationBinding};
    for (size_t i = 0; storage == SpvStorageClassUniform && i < TW_COUNT(places); i++)
        TW_EMIT(e, annotations, SpvOpDecorate, variable, places[i],
                *tw_spirv_decoration(module, block->variable->result, places[i]));
    return variable;
}

static uint32_t gather_row(tw_emitter *e, const tw_captured_block *block, uint32_t variable,
                           uint32_t row) {
    const uint32_t word = tw_int_type(e, 1);
    const uint32_t pointer = tw_pointer_type(e, (SpvStorageClass)block->variable->words[3], word);
    uint32_t values[4];
    for (uint32_t i = 0, byte = row * ROW_BYTES; i < 4; i++, byte += 4) {
        const bool counts = byte >= block->start && byte < block->end;
        values[i] = tw_word_constant(e, word, counts ? (byte - block->start) / 4 : 0);
        if (!counts)
            continue;
        const uint32_t address = TW_OP(e, SpvOpAccessChain, pointer, variable, values[i]);
        values[i] = TW_OP(e, SpvOpLoad, word, address);
    }
    return TW_OP(e, SpvOpCompositeConstruct, tw_row_type(e), values[0], values[1], values[2],
                 values[3]);
}

// `rows` has a value for each, or 0.
static void draw_rows(tw_emitter *e, const uint32_t *rows) {
    const uint32_t real = tw_float_type(e, 1), word = tw_int_type(e, 1), row = tw_row_type(e);
    const uint32_t conditions = tw_vector_type(e, tw_condition_type(e), 4);
    const uint32_t input =
        tw_declare_varying(e, SpvStorageClassInput, tw_float_type(e, 2), SpvDecorationLocation, 0);
    uint32_t place = TW_OP(e, SpvOpLoad, tw_float_type(e, 2), input);
    place = TW_OP(e, SpvOpCompositeExtract, real, place, 0);
    place = TW_OP(e, SpvOpFMul, real, place, tw_float_constant(e, TW_CAPTURED_ROWS));
    place = TW_OP(e, SpvOpConvertFToS, word, place);
    uint32_t color = TW_OP(e, SpvOpCompositeConstruct, row, place, place, place, place);
    for (uint32_t i = 0; i < TW_CAPTURED_ROWS; i++) {
        if (!rows[i])
            continue;
        uint32_t is =
            TW_OP(e, SpvOpIEqual, tw_condition_type(e), place, tw_word_constant(e, word, i));
        is = TW_OP(e, SpvOpCompositeConstruct, conditions, is, is, is, is);
        color = TW_OP(e, SpvOpSelect, row, is, rows[i], color);
    }
    const uint32_t output =
        tw_declare_varying(e, SpvStorageClassOutput, row, SpvDecorationLocation, 0);
    TW_EMIT(e, code, SpvOpStore, output, color);
}

static void store_rows(tw_emitter *e, const tw_fusion_recipe *recipe, uint32_t member,
                       const uint32_t *rows) {
    const uint32_t block =
        tw_declare_rows(e, SpvStorageClassStorageBuffer, tw_first_captured_row(member + 1),
                        recipe->members.items->interface->set, recipe->block_binding + 1);
    for (uint32_t i = 0; i < TW_CAPTURED_ROWS; i++) {
        if (!rows[i])
            continue;
        const uint32_t address = tw_row_address(e, SpvStorageClassStorageBuffer, block,
                                                tw_first_captured_row(member) + i);
        TW_EMIT(e, code, SpvOpStore, address, rows[i]);
    }
}

uint32_t tw_write_capture(tw_emitter *e, const tw_fusion_recipe *recipe, uint32_t member,
                          const tw_spirv *module) {
    const tw_captured_blocks blocks =
        tw_find_captured_blocks(e->arena, module, recipe->members.items->interface->set);
    const uint32_t function = tw_begin_entry(e);
    uint32_t rows[TW_CAPTURED_ROWS] = {0};
    TW_EACH (const tw_captured_block, block, blocks) {
        const uint32_t variable = block->end ? declare_words(e, module, block) : 0;
        for (uint32_t i = block->start / ROW_BYTES;
             i * ROW_BYTES < block->end && block->first_row + i < TW_CAPTURED_ROWS; i++)
            rows[block->first_row + i] = gather_row(e, block, variable, i);
    }
    if (recipe->is_compute)
        store_rows(e, recipe, member, rows);
    else
        draw_rows(e, rows);
    tw_end_entry(e);
    return function;
}

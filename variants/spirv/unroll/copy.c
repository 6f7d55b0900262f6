#include "variants/spirv/unroll/copy.h"

// Pointers and images can't be kept in variables. GLSL lets none outlive its statement, so their
// definitions still dominate their uses.
static bool can_be_stored(const tw_spirv *module, const tw_instruction *value) {
    const tw_instruction *type = tw_spirv_definition(module, value->type);
    if (!type)
        return false;
    if (type->opcode == SpvOpTypePointer)
        return type->words[2] == SpvStorageClassPhysicalStorageBuffer && !tw_is_access_chain(value);
    return (type->opcode >= SpvOpTypeBool && type->opcode <= SpvOpTypeMatrix) ||
           type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeStruct;
}

static uint32_t variable_for(tw_copier *copier, const tw_instruction *value) {
    uint32_t variable = tw_new_variable(&copier->writer, value->type);
    tw_copy_precision(&copier->writer, value->result, variable);
    return variable;
}

static void give_homes(tw_copier *copier, const tw_instruction *user, uint32_t block,
                       const bool *unrolled) {
    const tw_flow *flow = copier->flow;
    for (uint32_t i = 1; i < user->count; i++) {
        uint32_t id = user->words[i];
        if (!user->is_id[i] || flow->block_of[id] == TW_NONE || !unrolled[flow->block_of[id]])
            continue;
        const tw_instruction *value = tw_spirv_definition(flow->module, id);
        if (id == user->result || copier->homes[id] || !can_be_stored(flow->module, value))
            continue;
        uint32_t used_in = user->opcode == SpvOpPhi ? flow->block_of[user->words[i + 1]] : block;
        if (used_in != flow->block_of[id])
            copier->homes[id] = variable_for(copier, value);
    }
}

tw_copier tw_start_copying(tw_arena *arena, const tw_flow *flow, tw_loop_plans plans) {
    uint32_t bound = flow->module->bound;
    tw_copier copier = {tw_start_body(arena, flow), flow, TW_NEW(arena, uint32_t, bound),
                        TW_NEW(arena, uint32_t, bound), TW_NEW(arena, uint32_t, bound)};
    for (uint32_t id = 0; id < bound; id++)
        copier.names[id] = id;
    const tw_basic_block *blocks = flow->blocks.items;
    bool *unrolled = TW_NEW(arena, bool, flow->blocks.count);
    for (uint32_t i = 0; i < plans.count; i++)
        for (uint32_t block = plans.items[i].loop.header;
             tw_in_construct(flow, plans.items[i].loop.header, block); block++)
            unrolled[block] = true;
    for (uint32_t block = 0; block < flow->blocks.count; block++) {
        for (const tw_instruction *at = blocks[block].label; at <= blocks[block].terminator; at++) {
            if (at->opcode == SpvOpPhi)
                copier.incoming[at->result] = variable_for(&copier, at);
            give_homes(&copier, at, block, unrolled);
        }
    }
    return copier;
}

void tw_rename_blocks(tw_copier *copier, uint32_t first, uint32_t end) {
    const tw_basic_block *blocks = copier->flow->blocks.items;
    for (uint32_t block = first; block < end; block++)
        for (const tw_instruction *at = blocks[block].label; at < blocks[block].terminator; at++)
            if (at->result && at->opcode != SpvOpVariable)
                copier->names[at->result] = tw_new_id(&copier->writer);
}

uint32_t tw_emit_load(tw_copier *copier, uint32_t type, uint32_t variable) {
    uint32_t id = tw_new_id(&copier->writer);
    TW_EMIT(&copier->writer, SpvOpLoad, type, id, variable);
    return id;
}

uint32_t tw_copy_operand(tw_copier *copier, uint32_t id, uint32_t block) {
    if (!copier->homes[id] || copier->flow->block_of[id] == block)
        return copier->names[id];
    return tw_emit_load(copier, tw_spirv_definition(copier->flow->module, id)->type,
                        copier->homes[id]);
}

// An index outside its array is brought inside: other shading languages refuse such a constant,
// even where it is never reached.
static void fix_indices(tw_copier *copier, const tw_instruction *chain, const tw_range *ranges,
                        uint32_t *words) {
    const tw_spirv *module = copier->flow->module;
    const tw_instruction *type = tw_pointee(module, chain->words[3]);
    for (uint32_t i = 4; i < chain->count; i++) {
        tw_range index = ranges[chain->words[i]];
        uint32_t count = tw_element_count(module, type);
        if (tw_range_misses(index, count))
            index.low = index.high = index.low < 0 ? 0 : count - 1;
        if (index.low == index.high && type->opcode != SpvOpTypeStruct)
            words[i] =
                tw_integer_constant(&copier->writer, tw_integer_type(&copier->writer), index.low);
        type = tw_element_type(module, type, chain->words[i]);
    }
}

static void copy_instruction(tw_copier *copier, const tw_instruction *at, uint32_t block,
                             const tw_range *ranges) {
    tw_body_writer *writer = &copier->writer;
    uint32_t *words = tw_copy(writer->arena, at->words, at->count * sizeof *words);
    for (uint32_t i = 1; i < at->count; i++)
        if (at->is_id[i])
            words[i] = tw_copy_operand(copier, at->words[i], block);
    if (ranges && tw_is_access_chain(at))
        fix_indices(copier, at, ranges, words);
    tw_words_append(writer->arena, &writer->code, words, at->count);
}

static void copy_phi(tw_copier *copier, const tw_instruction *phi, const tw_range *ranges) {
    tw_body_writer *writer = &copier->writer;
    tw_range range = ranges ? ranges[phi->result] : TW_ANY_VALUE;
    uint32_t id = copier->names[phi->result];
    if (range.low == range.high && tw_as_counter(copier->flow, phi).id)
        TW_EMIT(writer, SpvOpCopyObject, phi->type, id,
                tw_integer_constant(writer, phi->type, range.low));
    else
        TW_EMIT(writer, SpvOpLoad, phi->type, id, copier->incoming[phi->result]);
}

static void feed_phis(tw_copier *copier, uint32_t from, uint32_t to) {
    const tw_basic_block *target = &copier->flow->blocks.items[to];
    for (const tw_instruction *at = target->label; at < target->terminator; at++)
        for (uint32_t i = 3; at->opcode == SpvOpPhi && i < at->count; i += 2)
            if (copier->flow->block_of[at->words[i + 1]] == from)
                TW_EMIT(&copier->writer, SpvOpStore, copier->incoming[at->result],
                        tw_copy_operand(copier, at->words[i], from));
}

void tw_copy_block_body(tw_copier *copier, uint32_t block, const tw_range *ranges) {
    const tw_basic_block *from = &copier->flow->blocks.items[block];
    for (const tw_instruction *at = from->label + 1; at < from->terminator; at++) {
        if (at->opcode == SpvOpVariable || at->opcode == SpvOpSelectionMerge ||
            at->opcode == SpvOpLoopMerge)
            continue;
        if (at->opcode == SpvOpPhi)
            copy_phi(copier, at, ranges);
        else
            copy_instruction(copier, at, block, ranges);
        if (at->result)
            tw_copy_decorations(&copier->writer, at->result, copier->names[at->result]);
        if (copier->homes[at->result])
            TW_EMIT(&copier->writer, SpvOpStore, copier->homes[at->result],
                    copier->names[at->result]);
    }
    for (uint32_t edge = 0; edge < from->successors.count; edge++)
        feed_phis(copier, block, from->successors.items[edge]);
}

#include "variants/spirv/unroll/flow.h"

#include <string.h>

// Larger steps could wrap a counter round within a loop of plausible length.
#define MAX_STEP 1024

static const tw_instruction *entry_function(const tw_spirv *module) {
    const tw_instruction *at = module->instructions.items;
    while (at->opcode != SpvOpEntryPoint)
        at++;
    return tw_spirv_definition(module, at->words[2]);
}

static bool is_line(const tw_instruction *at) {
    return at->opcode == SpvOpLine || at->opcode == SpvOpNoLine;
}

// Its successors, `merge` and `continues` are labels until the blocks are ordered.
static tw_basic_block read_block(tw_arena *arena, const tw_spirv *module,
                                 const tw_instruction *label) {
    tw_basic_block block = {.label = label, .merge = TW_NONE, .continues = TW_NONE};
    for (const tw_instruction *at = label + 1;
         at->opcode != SpvOpLabel && at->opcode != SpvOpFunctionEnd; at++) {
        if (at->opcode == SpvOpSelectionMerge || at->opcode == SpvOpLoopMerge)
            block.merge = at->words[1];
        if (at->opcode == SpvOpLoopMerge)
            block.continues = at->words[2];
        if (!is_line(at))
            block.terminator = at;
    }
    const tw_instruction *last = block.terminator;
    for (uint32_t i = 1; last && i < last->count; i++)
        if (last->is_id[i] && tw_spirv_definition(module, last->words[i])->opcode == SpvOpLabel)
            *TW_PUSH(arena, &block.successors) = last->words[i];
    return block;
}

// Visiting the merge block first, then the continue target, puts them after the construct's body.
static uint32_t next_to_visit(const tw_basic_block *block, const bool *seen) {
    if (block->merge != TW_NONE && !seen[block->merge])
        return block->merge;
    if (block->continues != TW_NONE && !seen[block->continues])
        return block->continues;
    for (uint32_t i = block->successors.count; i-- > 0;)
        if (!seen[block->successors.items[i]])
            return block->successors.items[i];
    return TW_NONE;
}

// Reverse postorder.
static void order_blocks(tw_arena *arena, tw_flow *flow, const tw_instruction *entry) {
    const tw_spirv *module = flow->module;
    bool *seen = TW_NEW(arena, bool, module->bound);
    TW_LIST(tw_basic_block) path = {0}, finished = {0};
    *TW_PUSH(arena, &path) = read_block(arena, module, entry);
    while (path.count) {
        uint32_t next = next_to_visit(&path.items[path.count - 1], seen);
        if (next == TW_NONE) {
            *TW_PUSH(arena, &finished) = path.items[--path.count];
        } else {
            seen[next] = true;
            *TW_PUSH(arena, &path) = read_block(arena, module, tw_spirv_definition(module, next));
        }
    }
    while (finished.count)
        *TW_PUSH(arena, &flow->blocks) = finished.items[--finished.count];
}

static void link_blocks(tw_flow *flow) {
    tw_basic_block *blocks = flow->blocks.items;
    for (uint32_t i = 0; i < flow->blocks.count; i++)
        for (const tw_instruction *at = blocks[i].label; at <= blocks[i].terminator; at++)
            if (at->result)
                flow->block_of[at->result] = i;
    uint32_t open = TW_NONE;
    for (uint32_t i = 0; i < flow->blocks.count; i++) {
        tw_basic_block *block = &blocks[i];
        for (uint32_t edge = 0; edge < block->successors.count; edge++)
            block->successors.items[edge] = flow->block_of[block->successors.items[edge]];
        while (open != TW_NONE && blocks[open].merge <= i)
            open = blocks[open].parent;
        block->parent = open;
        block->loop = open == TW_NONE ? TW_NONE : blocks[open].loop;
        if (block->merge != TW_NONE) {
            block->merge = flow->block_of[block->merge];
            open = i;
        }
        if (block->continues != TW_NONE) {
            block->continues = flow->block_of[block->continues];
            block->loop = i;
        }
    }
}

static bool is_undefined(const tw_flow *flow, uint32_t id) {
    return tw_spirv_definition(flow->module, id)->opcode == SpvOpUndef;
}

// What all of a phi's defined values are, or else the phi itself.
static tw_sum sum_of_phi(const tw_flow *flow, const tw_instruction *phi) {
    const tw_sum itself = {phi->result, 0};
    const tw_sum *common = NULL;
    for (uint32_t i = 3; i < phi->count; i += 2) {
        const tw_sum *sum = &flow->sums[phi->words[i]];
        if (is_undefined(flow, phi->words[i]))
            continue;
        bool comes_round = flow->block_of[phi->words[i + 1]] >= flow->block_of[phi->result];
        if (comes_round || (common && (common->base != sum->base || common->offset != sum->offset)))
            return itself;
        common = sum;
    }
    return common ? *common : itself;
}

static tw_sum sum_of(const tw_flow *flow, const tw_instruction *at) {
    const tw_sum itself = {at->result, 0};
    if (at->opcode == SpvOpPhi)
        return sum_of_phi(flow, at);
    if (!tw_is_integer(flow->module, at->type))
        return itself;
    if (at->opcode == SpvOpConstant || at->opcode == SpvOpConstantNull)
        return (tw_sum){0, at->opcode == SpvOpConstant ? at->words[3] : 0};
    if (at->opcode == SpvOpCopyObject || at->opcode == SpvOpBitcast)
        return flow->sums[at->words[3]];
    if (at->opcode != SpvOpIAdd && at->opcode != SpvOpISub)
        return itself;
    tw_sum left = flow->sums[at->words[3]], right = flow->sums[at->words[4]];
    if (at->opcode == SpvOpISub)
        return right.base ? itself : (tw_sum){left.base, left.offset - right.offset};
    if (left.base && right.base)
        return itself;
    return (tw_sum){left.base ? left.base : right.base, left.offset + right.offset};
}

static void find_sums(tw_flow *flow) {
    const tw_spirv *module = flow->module;
    for (uint32_t id = 0; id < module->bound; id++)
        flow->sums[id] = (tw_sum){id, 0};
    for (uint32_t i = 0; i < module->first_function; i++)
        flow->sums[module->instructions.items[i].result] =
            sum_of(flow, &module->instructions.items[i]);
    for (uint32_t i = 0; i < flow->blocks.count; i++) {
        const tw_basic_block *block = &flow->blocks.items[i];
        for (const tw_instruction *at = block->label; at < block->terminator; at++)
            flow->sums[at->result] = sum_of(flow, at);
    }
}

tw_flow tw_read_flow(tw_arena *arena, const tw_spirv *module) {
    tw_flow flow = {.module = module,
                    .block_of = TW_NEW(arena, uint32_t, module->bound),
                    .sums = TW_NEW(arena, tw_sum, module->bound)};
    memset(flow.block_of, 0xFF, module->bound * sizeof *flow.block_of);
    const tw_instruction *at = entry_function(module);
    while (at->opcode != SpvOpLabel)
        at++;
    order_blocks(arena, &flow, at);
    while (at->opcode != SpvOpFunctionEnd)
        at++;
    flow.function_end = at;
    link_blocks(&flow);
    find_sums(&flow);
    return flow;
}

bool tw_in_construct(const tw_flow *flow, uint32_t header, uint32_t block) {
    return block >= header && block < flow->blocks.items[header].merge;
}

tw_loop_counter tw_as_counter(const tw_flow *flow, const tw_instruction *phi) {
    const tw_loop_counter none = {0};
    const uint32_t words_with_two_edges = 7;
    if (phi->opcode != SpvOpPhi || phi->count != words_with_two_edges ||
        !tw_is_integer(flow->module, phi->type))
        return none;
    uint32_t header = flow->block_of[phi->result];
    if (flow->blocks.items[header].continues == TW_NONE)
        return none;
    bool enters_first = flow->block_of[phi->words[4]] < header;
    uint32_t start = phi->words[enters_first ? 3 : 5], next = phi->words[enters_first ? 5 : 3];
    int32_t step = (int32_t)flow->sums[next].offset;
    if (flow->sums[next].base != phi->result || step == 0 || step > MAX_STEP || step < -MAX_STEP)
        return none;
    return (tw_loop_counter){phi->result, start, step};
}

bool tw_phi_agrees(const tw_flow *flow, const tw_instruction *phi) {
    return flow->sums[phi->result].base != phi->result;
}

bool tw_is_integer(const tw_spirv *module, uint32_t type) {
    const tw_instruction *definition = tw_spirv_definition(module, type);
    return definition && definition->opcode == SpvOpTypeInt && definition->words[2] == 32;
}

bool tw_is_access_chain(const tw_instruction *instruction) {
    return instruction->opcode == SpvOpAccessChain ||
           instruction->opcode == SpvOpInBoundsAccessChain;
}

const tw_instruction *tw_pointee(const tw_spirv *module, uint32_t id) {
    const tw_instruction *pointer =
        tw_spirv_definition(module, tw_spirv_definition(module, id)->type);
    return tw_spirv_definition(module, pointer->words[3]);
}

const tw_instruction *tw_element_type(const tw_spirv *module, const tw_instruction *type,
                                      uint32_t id) {
    uint32_t member =
        type->opcode == SpvOpTypeStruct ? tw_spirv_definition(module, id)->words[3] : 0;
    return tw_spirv_definition(module, type->words[2 + member]);
}

uint32_t tw_element_count(const tw_spirv *module, const tw_instruction *type) {
    if (type->opcode == SpvOpTypeVector || type->opcode == SpvOpTypeMatrix)
        return type->words[3];
    if (type->opcode != SpvOpTypeArray)
        return 0;
    const tw_instruction *length = tw_spirv_definition(module, type->words[3]);
    return length->opcode == SpvOpConstant ? length->words[3] : 0;
}

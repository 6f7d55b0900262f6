#include "variants/spirv/optimise/ir.h"

#include <GLSL.std.450.h>
#include <string.h>

uint32_t tw_ir_fresh_id(tw_ir *ir) {
    (void)TW_PUSH(ir->arena, &ir->values);
    return ir->values.count - 1;
}

// Of the instructions that the optimiser makes.
static uint32_t leading_ids(SpvOp opcode, uint32_t count) {
    const char *kinds = tw_grammar_of(opcode)->operands;
    uint32_t ids = 0;
    while (kinds[ids] == 'i')
        ids++;
    return kinds[ids] && ids < count ? ids : count;
}

void tw_rewrite_op(tw_ir *ir, tw_ir_op *op, SpvOp opcode, uint32_t count, const uint32_t *in) {
    static const bool pointer[] = {false, true};
    uint32_t *operands = count > op->count ? TW_NEW(ir->arena, uint32_t, count) : op->in;
    if (in && count)
        memmove(operands, in, count * sizeof *in);
    op->opcode = (uint16_t)opcode;
    op->count = (uint16_t)count;
    op->ids = (uint16_t)leading_ids(opcode, count);
    op->is_id = opcode == SpvOpTypePointer ? pointer : NULL;
    op->in = operands;
}

tw_ir_op *tw_new_op(tw_ir *ir, SpvOp opcode, uint32_t type, uint32_t count, const uint32_t *in) {
    tw_ir_op *op = tw_allocate(ir->arena, 1, sizeof *op + count * sizeof *in);
    op->in = (uint32_t *)(op + 1);
    op->count = (uint16_t)count;
    tw_rewrite_op(ir, op, opcode, count, in);
    op->type = type;
    if (type) {
        op->id = tw_ir_fresh_id(ir);
        ir->values.items[op->id].op = op;
    }
    return op;
}

tw_ir_op *tw_emit_op(tw_ir *ir, tw_ir_op *before, SpvOp opcode, uint32_t type, uint32_t count,
                     const uint32_t *in) {
    tw_ir_op *op = tw_new_op(ir, opcode, type, count, in);
    op->line = before->line;
    tw_insert_op(before->block, before, op);
    return op;
}

tw_ir_block *tw_new_block(tw_ir *ir, uint32_t id) {
    tw_ir_op *label = TW_NEW(ir->arena, tw_ir_op, 1);
    label->opcode = SpvOpLabel;
    label->block = TW_NEW(ir->arena, tw_ir_block, 1);
    label->id = label->block->id = id ? id : tw_ir_fresh_id(ir);
    ir->values.items[label->id].op = label;
    return label->block;
}

void tw_insert_op(tw_ir_block *block, tw_ir_op *before, tw_ir_op *op) {
    op->block = block;
    op->next = before;
    op->previous = before ? before->previous : block->last;
    *(op->previous ? &op->previous->next : &block->first) = op;
    *(before ? &before->previous : &block->last) = op;
}

void tw_remove_op(tw_ir_op *op) {
    *(op->previous ? &op->previous->next : &op->block->first) = op->next;
    *(op->next ? &op->next->previous : &op->block->last) = op->previous;
}

void tw_replace_op(tw_ir *ir, tw_ir_op *op, uint32_t value) {
    tw_remove_op(op);
    ir->values.items[op->id].replacement = value;
}

void tw_refresh_op(const tw_ir *ir, tw_ir_op *op) {
    for (uint32_t i = 0; i < op->count; i++)
        if (tw_operand_is_id(op, i))
            op->in[i] = tw_current(ir, op->in[i]);
}

static tw_ir_op **slot_for(const tw_ir_set *set, const tw_ir_op *op) {
    uint64_t hash = (uint64_t)op->opcode << 32 | op->type;
    for (uint32_t i = 0; i < op->count; i++)
        hash = (hash * 0x9E3779B97F4A7C15u) ^ op->in[i];
    for (uint32_t at = (uint32_t)(hash * 0x9E3779B97F4A7C15u >> 32);; at++) {
        tw_ir_op **slot = &set->slots[at & (set->capacity - 1)];
        const tw_ir_op *other = *slot;
        if (!other || (other->opcode == op->opcode && other->type == op->type &&
                       other->count == op->count && other->flags == op->flags &&
                       (!op->count || !memcmp(other->in, op->in, op->count * sizeof *op->in))))
            return slot;
    }
}

tw_ir_op **tw_find_equal(tw_ir *ir, tw_ir_set *set, const tw_ir_op *op) {
    if (2 * set->count >= set->capacity) {
        const tw_ir_set old = *set;
        set->capacity = old.capacity ? 4 * old.capacity : 512;
        set->slots = TW_NEW(ir->arena, tw_ir_op *, set->capacity);
        for (uint32_t i = 0; i < old.capacity; i++)
            if (old.slots[i])
                *slot_for(set, old.slots[i]) = old.slots[i];
    }
    tw_ir_op **slot = slot_for(set, op);
    set->count += !*slot;
    return slot;
}

uint32_t tw_declare_op(tw_ir *ir, SpvOp opcode, uint32_t type, uint32_t count, const uint32_t *in) {
    const tw_ir_op wanted = {(uint16_t)opcode, (uint16_t)count, .type = type, .in = (uint32_t *)in};
    tw_ir_op **slot = tw_find_equal(ir, &ir->declared, &wanted);
    if (*slot)
        return (*slot)->id;
    tw_ir_op *op = *slot = tw_new_op(ir, opcode, type, count, in);
    op->id = op->id ? op->id : tw_ir_fresh_id(ir);
    ir->values.items[op->id].op = *TW_PUSH(ir->arena, &ir->declarations) = op;
    return op->id;
}

uint32_t tw_member_count(const tw_ir *ir, uint32_t type) {
    const tw_ir_op *op = tw_op_of(ir, type);
    if (op->opcode == SpvOpTypeArray)
        return tw_op_of(ir, op->in[1])->opcode == SpvOpConstant ? tw_op_of(ir, op->in[1])->in[0]
                                                                : 0;
    if (op->opcode == SpvOpTypeVector || op->opcode == SpvOpTypeMatrix)
        return op->in[1];
    return op->opcode == SpvOpTypeStruct ? op->count : 0;
}

tw_ir_op *tw_root_of(const tw_ir *ir, uint32_t pointer) {
    tw_ir_op *op = tw_op_of(ir, pointer);
    while (tw_is_chain_op(op))
        op = tw_op_of(ir, op->in[0]);
    return op;
}

static tw_op_effect effect_of_load(const tw_ir *ir, const tw_ir_op *load) {
    const tw_ir_op *root = tw_root_of(ir, load->in[0]);
    const tw_ir_op *pointer = tw_op_of(ir, root->type), *block = tw_op_of(ir, pointer->in[1]);
    const uint32_t storage = pointer->in[0];
    if (load->count > 1 && load->in[1] & SpvMemoryAccessVolatileMask)
        return TW_ACTS;
    while (block->opcode == SpvOpTypeArray || block->opcode == SpvOpTypeRuntimeArray)
        block = tw_op_of(ir, block->in[0]);
    if (!((root->flags | block->flags) & TW_IR_CHANGES) &&
        (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassInput ||
         storage == SpvStorageClassUniform || storage == SpvStorageClassPushConstant))
        return TW_COMPUTES;
    return ir->has_volatile && storage != SpvStorageClassFunction &&
                   storage != SpvStorageClassPrivate
               ? TW_ACTS
               : TW_OBSERVES;
}

static tw_op_effect effect_of_function(uint32_t number) {
    if (number == GLSLstd450Modf || number == GLSLstd450Frexp)
        return TW_ACTS; // they write through a pointer
    return number < GLSLstd450Determinant ||
                   (number >= GLSLstd450FMin && number <= GLSLstd450Fma) || number >= GLSLstd450NMin
               ? TW_BY_COMPONENT
               : TW_COMPUTES;
}

tw_op_effect tw_effect_of(const tw_ir *ir, const tw_ir_op *op) {
    if (op->opcode == SpvOpLoad)
        return effect_of_load(ir, op);
    if (op->opcode == SpvOpExtInst && op->in[0] == ir->glsl)
        return effect_of_function(op->in[1]);
    if (op->opcode == SpvOpImageRead && ir->has_volatile)
        return TW_ACTS;
    return (tw_op_effect)tw_grammar_of(op->opcode)->effect;
}

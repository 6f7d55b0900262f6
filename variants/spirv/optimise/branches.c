// Changes to the flow of control that keep it structured.
#include "variants/spirv/optimise/constants.h"
#include "variants/spirv/optimise/passes.h"

#include <string.h>

static void branch_to(tw_ir *ir, tw_ir_block *block, uint32_t label) {
    tw_rewrite_op(ir, block->last, SpvOpBranch, TW_OPERANDS(label));
    block->merge = tw_is_loop(block) ? block->merge : NULL;
}

// Whether a branch to the construct's merge block comes from inside another construct, or is one
// way of two. Such a branch is valid only while this construct is there.
static bool has_break(const tw_ir *ir, const tw_ir_block *header) {
    const tw_ir_blocks from = tw_block_of(ir, header->merge->in[0])->predecessors;
    for (uint32_t i = 0; i < from.count; i++)
        if (from.items[i] != header &&
            (from.items[i]->header != header || from.items[i]->last->opcode != SpvOpBranch))
            return true;
    return false;
}

static bool fold_switch(tw_ir *ir, tw_ir_block *block, uint64_t value) {
    tw_ir_op *branch = block->last;
    if (branch->count == 2) {
        if (has_break(ir, block))
            return false;
        branch_to(ir, block, branch->in[1]);
        return true;
    }
    const uint32_t mask =
        UINT32_MAX >> (32 - tw_op_of(ir, tw_op_of(ir, branch->in[0])->type)->in[0]);
    for (uint32_t i = 2; i < branch->count; i += 2)
        if ((branch->in[i] & mask) == value)
            branch->in[1] = branch->in[i + 1];
    branch->count = 2;
    return true;
}

static bool fold_branch(tw_ir *ir, tw_ir_block *block) {
    const tw_ir_op *branch = block->last;
    uint64_t value = 1;
    if (branch->opcode != SpvOpBranchConditional && branch->opcode != SpvOpSwitch)
        return false;
    const bool has_one_way =
        branch->opcode == SpvOpBranchConditional && branch->in[1] == branch->in[2];
    if (!has_one_way && !tw_bits_of(ir, branch->in[0], &value))
        return false;
    if (branch->opcode == SpvOpSwitch)
        return fold_switch(ir, block, value);
    // A loop must keep its way back.
    if (tw_block_of(ir, branch->in[value ? 2 : 1])->index <= block->index)
        return false;
    if (block->merge && !tw_is_loop(block) && has_break(ir, block))
        return false;
    branch_to(ir, block, branch->in[value ? 1 : 2]);
    return true;
}

bool tw_fold_branches(tw_ir *ir) {
    bool changed = false;
    TW_EACH_BLOCK (block, ir)
        changed |= fold_branch(ir, block);
    if (changed)
        tw_find_flow(ir);
    return changed;
}

// Before SPIR-V 1.4, a vector is selected by as many booleans.
static uint32_t widen_condition(tw_ir *ir, tw_ir_op *before, uint32_t condition, uint32_t count) {
    if (count == 1)
        return condition;
    const uint32_t type =
        tw_declare_op(ir, SpvOpTypeVector, 0, TW_OPERANDS(tw_op_of(ir, condition)->type, count));
    return tw_emit_op(ir, before, SpvOpCompositeConstruct, type, count,
                      (const uint32_t[]){condition, condition, condition, condition})
        ->id;
}

// A value that is small enough for storage alone can't be selected, but it has no phis either.
static bool may_select(const tw_ir *ir, const tw_ir_op *phi, const tw_ir_block *header) {
    return tw_op_of(ir, phi->type)->opcode <= SpvOpTypeVector &&
           tw_components(ir, phi->type) <= 4 &&
           tw_dominates(tw_op_of(ir, phi->in[0])->block, header) &&
           tw_dominates(tw_op_of(ir, phi->in[2])->block, header);
}

static bool select_after(tw_ir *ir, const tw_ir_block *header) {
    const tw_ir_op *branch = header->last;
    tw_ir_block *merge = tw_block_of(ir, header->merge->in[0]);
    if (merge->predecessors.count != 2 || merge->first->opcode != SpvOpPhi || tw_is_loop(merge))
        return false;
    // Which way of the branch each predecessor is on.
    const tw_ir_block *then = tw_block_of(ir, branch->in[1]);
    bool on_then[2], changed = false;
    for (int i = 0; i < 2; i++) {
        const tw_ir_block *from = merge->predecessors.items[i];
        on_then[i] = then == merge ? from == header : tw_dominates(then, from);
    }
    tw_ir_op *body = merge->first;
    while (body->opcode == SpvOpPhi)
        body = body->next;
    for (tw_ir_op *phi = merge->first, *next; on_then[0] != on_then[1] && phi->opcode == SpvOpPhi;
         phi = next) {
        next = phi->next;
        if (!may_select(ir, phi, header))
            continue;
        const uint32_t condition =
            widen_condition(ir, body, branch->in[0], tw_components(ir, phi->type));
        tw_ir_op *select = tw_emit_op(
            ir, body, SpvOpSelect, phi->type,
            TW_OPERANDS(condition, phi->in[on_then[0] ? 0 : 2], phi->in[on_then[0] ? 2 : 0]));
        select->flags = phi->flags;
        tw_replace_op(ir, phi, select->id);
        changed = true;
    }
    return changed;
}

bool tw_select_for_phis(tw_ir *ir) {
    bool changed = false;
    TW_EACH_BLOCK (block, ir)
        if (block->merge && !tw_is_loop(block) && block->last->opcode == SpvOpBranchConditional &&
            !(block->merge->in[1] & SpvSelectionControlDontFlattenMask))
            changed |= select_after(ir, block);
    return changed;
}

// The one block that follows it, if that can become part of it.
static tw_ir_block *sole_successor(const tw_ir *ir, const tw_ir_block *block) {
    if (block->last->opcode != SpvOpBranch || !block->is_reached)
        return NULL;
    tw_ir_block *next = tw_block_of(ir, block->last->in[0]);
    if (next->predecessors.count != 1 || next->is_merge || next->is_continue ||
        next->first->opcode == SpvOpPhi)
        return NULL;
    const bool goes_on =
        next->last->opcode == SpvOpBranch || next->last->opcode == SpvOpBranchConditional;
    return !block->merge || (!next->merge && goes_on) ? next : NULL;
}

void tw_merge_blocks(tw_ir *ir) {
    TW_EACH_BLOCK (block, ir) {
        for (tw_ir_block *next; block->first && (next = sole_successor(ir, block));) {
            tw_remove_op(block->last);
            TW_EACH_OP (op, next)
                tw_insert_op(block, NULL, op);
            block->merge = next->merge ? next->merge : block->merge;
            ir->values.items[next->id].replacement = block->id;
            next->first = NULL;
        }
    }
    tw_find_flow(ir);
}

static bool continues(const tw_ir *ir, const tw_ir_block *header, const tw_ir_block *block) {
    return tw_is_loop(header) && block->index >= tw_block_of(ir, header->merge->in[1])->index;
}

void tw_close_dead_ends(tw_ir *ir) {
    TW_EACH_BLOCK (block, ir) {
        const tw_ir_block *around = block->last->opcode == SpvOpUnreachable ? block->header : NULL;
        while (around && !continues(ir, around, block))
            around = around->header;
        if (!around || around == block->header || block->is_reached)
            continue;
        const tw_ir_block *next =
            tw_block_of(ir, block->header->merge->in[tw_is_loop(block->header)]);
        tw_rewrite_op(ir, block->last, SpvOpBranch, TW_OPERANDS(next->id));
        for (tw_ir_op *phi = next->first; phi->opcode == SpvOpPhi; phi = phi->next) {
            uint32_t *in = TW_NEW(ir->arena, uint32_t, phi->count + 2);
            memcpy(in, phi->in, phi->count * sizeof *in);
            in[phi->count] = tw_undefined(ir, phi->type);
            in[phi->count + 1] = block->id;
            tw_rewrite_op(ir, phi, SpvOpPhi, phi->count + 2u, in);
        }
    }
}

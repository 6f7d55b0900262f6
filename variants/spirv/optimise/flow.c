// The order of the blocks, their constructs and their dominators.
#include "variants/spirv/optimise/passes.h"

// The operand of a terminator that is its `nth` label, or TW_NONE past the last.
static uint32_t label_operand(const tw_ir_op *branch, uint32_t nth) {
    if (branch->opcode == SpvOpBranch)
        return nth ? TW_NONE : 0;
    if (branch->opcode == SpvOpBranchConditional)
        return nth < 2 ? 1 + nth : TW_NONE;
    return branch->opcode == SpvOpSwitch && 2 * nth < branch->count ? 1 + 2 * nth : TW_NONE;
}

static tw_ir_block *successor(const tw_ir *ir, const tw_ir_block *block, uint32_t nth) {
    const uint32_t operand = label_operand(block->last, nth);
    return operand == TW_NONE ? NULL : tw_block_of(ir, block->last->in[operand]);
}

static void mark_reached(tw_ir *ir, tw_ir_blocks *stack) {
    ir->blocks.items[0]->visit = ++ir->visit;
    *TW_PUSH(ir->arena, stack) = ir->blocks.items[0];
    while (stack->count) {
        const tw_ir_block *block = stack->items[--stack->count];
        tw_ir_block *next;
        for (uint32_t i = 0; (next = successor(ir, block, i)); i++) {
            if (next->visit == ir->visit)
                continue;
            next->visit = ir->visit;
            *TW_PUSH(ir->arena, stack) = next;
        }
    }
}

// A construct needs its merge block and its continue target, even if nothing reaches them.
static void empty_out(tw_ir *ir, tw_ir_block *block, const tw_ir_block *loop) {
    block->first = block->last = block->merge = NULL;
    tw_insert_op(block, NULL,
                 loop ? tw_new_op(ir, SpvOpBranch, 0, TW_OPERANDS(loop->id))
                      : tw_new_op(ir, SpvOpUnreachable, 0, 0, NULL));
}

// What is visited first comes last: the merge block, the continue target, and then the successors
// from the last to the first. `index` counts those that are done.
static tw_ir_block *next_to_visit(const tw_ir *ir, tw_ir_block *block) {
    const uint32_t structural = !block->merge ? 0 : tw_is_loop(block) ? 2 : 1, nth = block->index++;
    if (nth < structural)
        return tw_block_of(ir, block->merge->in[nth]);
    const tw_ir_op *last = block->last;
    const uint32_t count = last->opcode == SpvOpSwitch              ? last->count / 2
                           : last->opcode == SpvOpBranchConditional ? 2
                                                                    : last->opcode == SpvOpBranch;
    return nth - structural < count ? successor(ir, block, count - 1 - (nth - structural)) : NULL;
}

static void enter(tw_ir *ir, tw_ir_blocks *stack, tw_ir_block *block, const tw_ir_block *from) {
    block->is_reached = block->visit == ir->visit - 1;
    block->visit = ir->visit;
    block->index = block->predecessors.count = 0;
    block->is_merge = block->is_continue = false;
    block->dominator = NULL;
    if (!block->is_reached)
        empty_out(ir, block, from && from->index == 2 ? from : NULL);
    *TW_PUSH(ir->arena, stack) = block;
}

static void put_in_order(tw_ir *ir, tw_ir_blocks *stack) {
    ir->visit++;
    enter(ir, stack, ir->blocks.items[0], NULL);
    ir->blocks.count = 0;
    while (stack->count) {
        tw_ir_block *block = stack->items[stack->count - 1], *next = next_to_visit(ir, block);
        if (!next)
            *TW_PUSH(ir->arena, &ir->blocks) = stack->items[--stack->count];
        else if (next->visit != ir->visit)
            enter(ir, stack, next, block);
    }
    for (uint32_t i = 0, k = ir->blocks.count - 1; i <= k && k != TW_NONE; i++, k--) {
        tw_ir_block *early = ir->blocks.items[k], *late = ir->blocks.items[i];
        (ir->blocks.items[i] = early)->index = i;
        (ir->blocks.items[k] = late)->index = k;
    }
}

static tw_ir_block *common_dominator(tw_ir_block *a, tw_ir_block *b) {
    while (a && b && a != b) {
        if (a->index > b->index)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return b;
}

static void link_blocks(tw_ir *ir) {
    tw_ir_block *open = NULL;
    TW_EACH_BLOCK (block, ir) {
        if (open && tw_block_of(ir, open->merge->in[0]) == block) {
            block->is_merge = true;
            open = open->header;
        }
        block->header = open;
        block->dominated = 1;
        open = block->merge ? block : open;
        if (block->merge && tw_is_loop(block))
            tw_block_of(ir, block->merge->in[1])->is_continue = true;
        tw_ir_block *next;
        for (uint32_t i = 0; (next = successor(ir, block, i)); i++) {
            tw_ir_blocks *list = &next->predecessors;
            if (!list->count || list->items[list->count - 1] != block)
                *TW_PUSH(ir->arena, list) = block;
            if (next->index > block->index)
                next->dominator = common_dominator(next->dominator, block);
        }
    }
}

// A block that nothing reaches hangs under the first.
static void rank_blocks(const tw_ir *ir) {
    tw_ir_block **all = ir->blocks.items;
    for (uint32_t i = ir->blocks.count; --i;) {
        all[i]->dominator = all[i]->dominator ? all[i]->dominator : all[0];
        all[i]->dominator->dominated += all[i]->dominated;
    }
    uint32_t *next_rank = TW_NEW(ir->arena, uint32_t, ir->blocks.count);
    all[0]->rank = 0;
    next_rank[0] = 1;
    for (uint32_t i = 1; i < ir->blocks.count; i++) {
        all[i]->rank = next_rank[all[i]->dominator->index];
        next_rank[all[i]->dominator->index] += all[i]->dominated;
        next_rank[i] = all[i]->rank + 1;
    }
}

// Afterwards its operands are in the order of the predecessors.
static void match_phi(tw_ir *ir, tw_ir_op *phi) {
    const tw_ir_blocks from = phi->block->predecessors;
    bool matches = phi->count == 2 * from.count;
    for (uint32_t i = 0; matches && i < from.count; i++)
        matches = phi->in[2 * i + 1] == from.items[i]->id && from.items[i]->is_reached;
    if (matches)
        return;
    uint32_t *in = TW_NEW(ir->arena, uint32_t, 2 * (size_t)from.count);
    for (size_t i = 0; i < from.count; i++) {
        in[2 * i + 1] = from.items[i]->id;
        for (uint32_t k = 0; k < phi->count && from.items[i]->is_reached; k += 2)
            if (tw_current(ir, phi->in[k + 1]) == from.items[i]->id)
                in[2 * i] = phi->in[k];
        in[2 * i] = in[2 * i] ? in[2 * i] : tw_undefined(ir, phi->type);
    }
    tw_rewrite_op(ir, phi, SpvOpPhi, 2 * from.count, in);
}

void tw_find_flow(tw_ir *ir) {
    tw_ir_blocks stack = {0};
    mark_reached(ir, &stack);
    put_in_order(ir, &stack);
    link_blocks(ir);
    rank_blocks(ir);
    TW_EACH_BLOCK (block, ir)
        for (tw_ir_op *phi = block->first; phi->opcode == SpvOpPhi; phi = phi->next)
            match_phi(ir, phi);
}

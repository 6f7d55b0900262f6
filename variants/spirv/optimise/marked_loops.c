// Unrolls the loops that are marked [[unroll]], have one way out, and make a known number of turns.
// The rest keep their mark for the driver.
#include "variants/spirv/optimise/constants.h"
#include "variants/spirv/optimise/passes.h"

#define MOST_TURNS 4096
#define MOST_ADDED 200000 // instructions, by one loop
#define MOST_STEPS 256    // to work out one value

typedef struct loop {
    tw_ir *ir;
    tw_ir_block *header, *merge, *exit, *latch;
    tw_ir_ops phis; // of the header: the first operand is from before the loop
    uint32_t *now;  // by phi: its value in this turn, or 0 if that is no constant
    uint32_t steps;
} loop;

static bool is_inside(const loop *l, const tw_ir_block *block) {
    return block && block->index >= l->header->index && block->index < l->merge->index;
}

// Whether it runs in every turn that gets that far, and its branch belongs to no construct of its
// own.
static bool is_on_spine(const loop *l, const tw_ir_block *block) {
    return block == l->header || (block->header == l->header && !block->merge);
}

static bool has_plain_shape(loop *l) {
    const tw_ir_block *next_turn = tw_block_of(l->ir, l->header->merge->in[1]);
    if (l->merge->predecessors.count != 1 || l->header->predecessors.count != 2 ||
        next_turn->predecessors.count != 1 || !is_on_spine(l, next_turn->predecessors.items[0]))
        return false;
    l->exit = l->merge->predecessors.items[0];
    l->latch = l->header->predecessors.items[1];
    return is_on_spine(l, l->exit) && l->exit->last->opcode == SpvOpBranchConditional;
}

// Its constant in this turn, or 0.
static uint32_t value_of(loop *l, uint32_t id) {
    const tw_ir_op *op = tw_op_of(l->ir, id);
    if (tw_is_constant(op))
        return op->id;
    for (uint32_t i = 0; i < l->phis.count; i++)
        if (l->phis.items[i] == op)
            return l->now[i];
    uint32_t operands[5];
    if (++l->steps > MOST_STEPS || !is_inside(l, op->block) || op->opcode == SpvOpPhi ||
        op->count > TW_COUNT(operands))
        return 0;
    for (uint32_t i = 0; i < op->count; i++) {
        const bool is_value = tw_operand_is_id(op, i) && tw_op_of(l->ir, op->in[i])->type;
        operands[i] = is_value ? value_of(l, op->in[i]) : op->in[i];
        if (is_value && !operands[i])
            return 0;
    }
    return tw_evaluate_op(l->ir, op, operands);
}

// How often it goes back to its header, or TW_NONE.
static uint32_t count_turns(loop *l) {
    uint32_t *next = TW_NEW(l->ir->arena, uint32_t, l->phis.count);
    l->now = TW_NEW(l->ir->arena, uint32_t, l->phis.count);
    for (uint32_t turn = 0; turn <= MOST_TURNS; turn++) {
        for (uint32_t i = 0; i < l->phis.count; i++) {
            l->steps = 0;
            next[i] = value_of(l, l->phis.items[i]->in[turn ? 2 : 0]);
        }
        for (uint32_t i = 0; i < l->phis.count; i++)
            l->now[i] = next[i];
        l->steps = 0;
        const uint32_t condition = value_of(l, l->exit->last->in[0]);
        uint64_t holds;
        if (!condition || !tw_bits_of(l->ir, condition, &holds))
            return TW_NONE;
        if (tw_block_of(l->ir, l->exit->last->in[holds ? 1 : 2]) == l->merge)
            return turn;
    }
    return TW_NONE;
}

// The `note` of each instruction and label in the loop is its copy.
static uint32_t copy_of(const loop *l, uint32_t id) {
    const tw_ir_op *op = tw_op_of(l->ir, id);
    return is_inside(l, op->block) ? ((const tw_ir_op *)op->note)->id : op->id;
}

static tw_ir_op *duplicate(const loop *l, const tw_ir_op *op) {
    tw_ir_op *copy = tw_new_op(l->ir, (SpvOp)op->opcode, op->type, op->count, op->in);
    copy->is_id = op->is_id;
    copy->ids = op->ids;
    copy->flags = op->flags;
    copy->line = op->line;
    return copy;
}

static void point_at_copies(const loop *l, tw_ir_op *op) {
    for (uint32_t i = 0; op && i < op->count; i++)
        if (tw_operand_is_id(op, i))
            op->in[i] = copy_of(l, op->in[i]);
}

static void retarget(const tw_ir *ir, tw_ir_op *branch, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < branch->count; i++)
        if (tw_operand_is_id(branch, i) && tw_current(ir, branch->in[i]) == from)
            branch->in[i] = to;
}

// Puts one turn between the block `before` and the header, and gives the last block of that turn.
static tw_ir_block *peel(const loop *l, tw_ir_block *before) {
    tw_ir *ir = l->ir;
    for (uint32_t b = l->header->index; b < l->merge->index; b++) {
        const tw_ir_block *block = ir->blocks.items[b];
        tw_ir_block *copy = tw_new_block(ir, 0);
        tw_op_of(ir, block->id)->note = tw_op_of(ir, copy->id);
        copy->index = TW_NONE;
        copy->merge = block->merge && block != l->header ? duplicate(l, block->merge) : NULL;
        TW_EACH_OP (op, block) {
            if (block == l->header && op->opcode == SpvOpPhi)
                op->note = tw_op_of(ir, op->in[0]);
            else
                tw_insert_op(copy, NULL, op->note = duplicate(l, op));
        }
    }
    for (uint32_t b = l->header->index; b < l->merge->index; b++) {
        tw_ir_block *copy = tw_block_of(ir, copy_of(l, ir->blocks.items[b]->id));
        point_at_copies(l, copy->merge);
        TW_EACH_OP (op, copy)
            point_at_copies(l, op);
    }
    const uint32_t start = copy_of(l, l->header->id);
    tw_ir_block *latch = tw_block_of(ir, copy_of(l, l->latch->id));
    tw_ir_op *test = tw_block_of(ir, copy_of(l, l->exit->id))->last;
    tw_rewrite_op(ir, test, SpvOpBranch,
                  TW_OPERANDS(test->in[test->in[1] == l->merge->id ? 2 : 1]));
    retarget(ir, latch->last, start, l->header->id);
    retarget(ir, before->last, l->header->id, start);
    for (uint32_t i = 0; i < l->phis.count; i++) {
        l->phis.items[i]->in[0] = copy_of(l, l->phis.items[i]->in[2]);
        l->phis.items[i]->in[1] = latch->id;
    }
    return latch;
}

static bool unroll(tw_ir *ir, tw_ir_block *header) {
    loop l = {ir, header, tw_block_of(ir, header->merge->in[0])};
    if (header->is_merge || header->is_continue || !has_plain_shape(&l))
        return false;
    for (tw_ir_op *phi = header->first; phi->opcode == SpvOpPhi; phi = phi->next)
        *TW_PUSH(ir->arena, &l.phis) = phi;
    uint64_t size = 0;
    for (uint32_t b = header->index; b < l.merge->index; b++)
        TW_EACH_OP (op, ir->blocks.items[b])
            size++;
    const uint32_t turns = count_turns(&l);
    if (turns == TW_NONE || size * turns > MOST_ADDED || ir->values.count > TW_IR_MOST_IDS)
        return false;
    tw_ir_block *before = header->predecessors.items[0];
    for (uint32_t turn = 0; turn < turns; turn++)
        before = peel(&l, before);
    tw_rewrite_op(ir, l.exit->last, SpvOpBranch, TW_OPERANDS(l.merge->id));
    header->merge = NULL;
    return true;
}

// Loops inside one that is unrolled, and the one straight after it, wait for the next call.
bool tw_unroll_marked_loops(tw_ir *ir) {
    uint32_t done = 0;
    TW_EACH_BLOCK (block, ir) {
        if (block->index < done || !tw_is_loop(block) ||
            !(block->merge->in[2] & SpvLoopControlUnrollMask))
            continue;
        const uint32_t end = tw_block_of(ir, block->merge->in[0])->index;
        done = unroll(ir, block) ? end + 1 : done;
    }
    if (done)
        tw_find_flow(ir);
    return done;
}

// Keeps only what some effect depends on: instructions, the components of vectors, and the branches
// and loops that they are in.
#include "variants/spirv/optimise/passes.h"

#define ALL 0xFF

typedef struct marker {
    tw_ir *ir;
    tw_ir_ops waiting;
} marker;

static void need_op(marker *m, tw_ir_op *op, uint32_t components) {
    if (!op->block || !(components & ~op->live & ALL))
        return;
    op->live |= (uint8_t)components;
    *TW_PUSH(m->ir->arena, &m->waiting) = op;
}

static void need(marker *m, uint32_t id, uint32_t components) {
    tw_ir_op *op = tw_op_of(m->ir, id);
    if (op->opcode != SpvOpLabel)
        need_op(m, op,
                components && tw_components(m->ir, op->type ? op->type : op->id) == 1 ? ALL
                                                                                      : components);
}

// Whether the block runs is decided by its construct's branch, and for a loop's header by its own.
static void need_block(marker *m, const tw_ir_block *block) {
    if (tw_is_loop(block))
        need_op(m, block->last, ALL);
    else if (block->header)
        need_op(m, block->header->last, ALL);
}

// Every way out of a construct, or on to its next turn, is part of it.
static void need_construct(marker *m, const tw_ir_block *header) {
    if (header->header)
        need_op(m, header->header->last, ALL);
    for (uint32_t i = 0; i < (tw_is_loop(header) ? 2 : 1); i++) {
        const tw_ir_blocks from = tw_block_of(m->ir, header->merge->in[i])->predecessors;
        for (uint32_t k = 0; k < from.count; k++)
            need_op(m, from.items[k]->last, ALL);
    }
    for (uint32_t k = 0; tw_is_loop(header) && k < header->predecessors.count; k++)
        if (header->predecessors.items[k]->index >= header->index)
            need_op(m, header->predecessors.items[k]->last, ALL);
}

// The components of an operand that the needed ones of a vector are made from.
static uint32_t needed_of(const tw_ir *ir, const tw_ir_op *op, uint32_t operand) {
    uint32_t needed = 0, first = 0;
    switch (op->opcode) {
    case SpvOpCompositeInsert:
        return operand ? op->live & ~(1u << op->in[2]) : op->live >> op->in[2] & 1;
    case SpvOpCompositeConstruct:
        for (uint32_t i = 0; i < operand; i++)
            first += tw_components(ir, tw_op_of(ir, op->in[i])->type);
        return op->live >> first &
               ((1u << tw_components(ir, tw_op_of(ir, op->in[operand])->type)) - 1);
    case SpvOpVectorShuffle:
        first = tw_components(ir, tw_op_of(ir, op->in[0])->type);
        for (uint32_t c = 0; c + 2 < op->count; c++) {
            const uint32_t index = op->in[2 + c];
            if (op->live >> c & 1 && index < 8 && (index >= first) == operand)
                needed |= 1u << (index - operand * first);
        }
        return needed;
    default:
        return op->opcode == SpvOpPhi || tw_effect_of(ir, op) == TW_BY_COMPONENT ? op->live : ALL;
    }
}

static void need_operands(marker *m, const tw_ir_op *op) {
    const tw_ir *ir = m->ir;
    const uint32_t components = op->type ? tw_components(ir, op->type) : 1;
    if (op->opcode == SpvOpCompositeExtract && op->count == 2 && op->in[1] < 4) {
        need(m, op->in[0], 1u << op->in[1]);
        return;
    }
    for (uint32_t i = 0; i < op->count; i++)
        if (tw_operand_is_id(op, i))
            need(m, op->in[i], components > 1 && components <= 4 ? needed_of(ir, op, i) : ALL);
}

static void follow(marker *m, const tw_ir_op *op) {
    const tw_ir_block *block = op->block;
    need_block(m, block);
    need_operands(m, op);
    if (op == block->last && block->merge)
        need_construct(m, block);
    for (uint32_t i = 0; op->opcode == SpvOpPhi && i < block->predecessors.count; i++)
        need_op(m, block->predecessors.items[i]->last, ALL);
    for (tw_ir_op *store = op->opcode == SpvOpVariable ? op->next_store : NULL; store;
         store = store->next_store)
        need_op(m, store, ALL);
}

// A store to one of the function's variables is needed only if something else needs the variable.
static void find_effects(marker *m) {
    tw_ir *ir = m->ir;
    TW_EACH_BLOCK (block, ir) {
        TW_EACH_OP (op, block) {
            tw_refresh_op(ir, op);
            op->live = 0;
            op->next_store = NULL;
            tw_ir_op *root = op->opcode == SpvOpStore ? tw_root_of(ir, op->in[0]) : NULL;
            const bool steers = op->opcode >= SpvOpBranch && op->opcode <= SpvOpSwitch;
            if (root && root->opcode == SpvOpVariable && root->block) {
                op->next_store = root->next_store;
                root->next_store = op;
            } else if (!steers && op->opcode != SpvOpUnreachable &&
                       tw_effect_of(ir, op) == TW_ACTS) {
                need_op(m, op, ALL);
            }
        }
    }
}

static void cut_dead_operands(tw_ir *ir, tw_ir_op *op) {
    for (uint32_t i = 0; i < op->count; i++) {
        const tw_ir_op *operand = tw_operand_is_id(op, i) ? tw_op_of(ir, op->in[i]) : NULL;
        if (operand && operand->block && operand->type && !operand->live)
            op->in[i] = tw_undefined(ir, operand->type);
    }
}

// An insertion of a component that nothing needs is its vector.
static bool is_idle_insertion(const tw_ir *ir, const tw_ir_op *op) {
    return op->opcode == SpvOpCompositeInsert && tw_components(ir, op->type) > 1 && op->in[2] < 4 &&
           !(op->live >> op->in[2] & 1);
}

void tw_remove_dead_code(tw_ir *ir) {
    marker m = {ir};
    find_effects(&m);
    while (m.waiting.count)
        follow(&m, m.waiting.items[--m.waiting.count]);
    bool changed = false;
    TW_EACH_BLOCK (block, ir) {
        TW_EACH_OP (op, block) {
            if (op->live && op->type && tw_components(ir, op->type) > 1)
                cut_dead_operands(ir, op);
            if (op->live && is_idle_insertion(ir, op))
                tw_replace_op(ir, op, op->in[1]);
            else if (!op->live && op != block->last)
                tw_remove_op(op);
        }
        if (block->merge && !block->last->live) {
            tw_rewrite_op(ir, block->last, SpvOpBranch, TW_OPERANDS(block->merge->in[0]));
            block->merge = NULL;
            changed = true;
        }
    }
    if (changed)
        tw_find_flow(ir);
}

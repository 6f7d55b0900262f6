// A variable is a tree of members. One that is indexed by a value stays in memory, as a variable of
// its own, and the other leaves become slots.
#include "variants/spirv/optimise/constants.h"
#include "variants/spirv/optimise/passes.h"
#include "variants/spirv/optimise/ssa.h"

#include <string.h>

#define MOST_INDICES 16
// A larger array is not split.
#define MOST_ELEMENTS 128
#define MOST_LEAVES 1024

typedef struct member {
    tw_ssa_slot slot;
    uint32_t count;
    struct member *members; // NULL for a leaf
    bool in_memory;
    uint32_t variable; // once it has one
    tw_ir_op *root;    // for the whole variable
    bool escapes;      // likewise: something other than a load or a store has its address
} member;

typedef struct promoter {
    tw_ir *ir;
    tw_ssa ssa;
    TW_LIST(member *) variables;
} promoter;

// A member, and the indices that go on into it.
typedef struct access {
    member *whole, *part;
    uint32_t indices[1 + MOST_INDICES]; // from the second on
    uint32_t count;
} access;

static uint64_t count_leaves(const tw_ir *ir, uint32_t type) {
    const tw_ir_op *op = tw_op_of(ir, type);
    uint64_t count = op->opcode != SpvOpTypeStruct;
    if (op->opcode == SpvOpTypeArray)
        count = tw_member_count(ir, type) * count_leaves(ir, op->in[0]);
    for (uint32_t i = 0; op->opcode == SpvOpTypeStruct && i < op->count && count <= MOST_LEAVES;
         i++)
        count += count_leaves(ir, op->in[i]);
    return count > MOST_LEAVES ? MOST_LEAVES + 1 : count;
}

static void grow(const promoter *p, member *made, uint32_t type, uint8_t flags) {
    const tw_ir *ir = p->ir;
    const SpvOp kind = (SpvOp)tw_op_of(ir, type)->opcode;
    made->slot = (tw_ssa_slot){type, flags};
    if (kind != SpvOpTypeStruct && kind != SpvOpTypeArray)
        return;
    made->count = tw_member_count(ir, type);
    made->in_memory = !made->count || count_leaves(ir, type) > MOST_LEAVES ||
                      (kind == SpvOpTypeArray && made->count > MOST_ELEMENTS);
    if (made->in_memory)
        return;
    made->members = TW_NEW(ir->arena, member, made->count);
    for (uint32_t i = 0; i < made->count; i++) {
        const bool relaxed =
            kind == SpvOpTypeStruct && i < 64 && ir->relaxed_members[type] >> i & 1;
        grow(p, &made->members[i], tw_member_type(ir, type, i),
             relaxed ? flags | TW_IR_RELAXED : flags);
    }
}

static void add_variable(promoter *p, tw_ir_op *variable) {
    member *whole = *TW_PUSH(p->ir->arena, &p->variables) = TW_NEW(p->ir->arena, member, 1);
    grow(p, whole, tw_op_of(p->ir, variable->type)->in[1], variable->flags & TW_IR_RELAXED);
    whole->root = variable;
    variable->note = whole;
}

static member *variable_behind(const tw_ir *ir, uint32_t id) {
    const tw_ir_op *op = tw_op_of(ir, id);
    while (op && tw_is_chain_op(op))
        op = tw_op_of(ir, op->in[0]);
    return op && op->opcode == SpvOpVariable ? op->note : NULL;
}

// False if there are too many indices.
static bool descend(const tw_ir *ir, uint32_t pointer, access *found) {
    const tw_ir_op *chain = tw_op_of(ir, pointer);
    if (!tw_is_chain_op(chain)) {
        found->part = found->whole = chain->note;
        found->count = 0;
        return true;
    }
    if (!descend(ir, chain->in[0], found) || found->count + chain->count > MOST_INDICES)
        return false;
    for (uint32_t i = 1; i < chain->count; i++) {
        uint64_t index;
        if (!found->count && !found->part->in_memory && found->part->members &&
            tw_bits_of(ir, chain->in[i], &index) && index < found->part->count)
            found->part = &found->part->members[index];
        else
            found->indices[1 + found->count++] = chain->in[i];
    }
    return true;
}

// Makes literals of the indices into a vector or a matrix. False if one isn't a constant in range.
static bool fix_indices(const tw_ir *ir, access *found) {
    uint32_t type = found->part->slot.type;
    for (uint32_t i = 1; i <= found->count; i++) {
        uint64_t index;
        const tw_ir_op *op = tw_op_of(ir, found->indices[i]);
        if (!op || !tw_bits_of(ir, op->id, &index) || index >= tw_member_count(ir, type))
            return false;
        found->indices[i] = (uint32_t)index;
        type = tw_member_type(ir, type, 0);
    }
    return true;
}

static void survey(const promoter *p, const tw_ir_op *op) {
    const bool is_access = op->opcode == SpvOpLoad || op->opcode == SpvOpStore;
    if (tw_is_chain_op(op) || (!is_access && tw_grammar_of(op->opcode)->effect == TW_BY_COMPONENT))
        return;
    for (uint32_t i = 0; i < op->count; i++) {
        member *whole = tw_operand_is_id(op, i) ? variable_behind(p->ir, op->in[i]) : NULL;
        access found;
        if (!whole)
            continue;
        if (!is_access || i || !descend(p->ir, op->in[0], &found))
            whole->escapes = true;
        else if (found.count && (found.part->members || !fix_indices(p->ir, &found)))
            found.part->in_memory = true;
    }
}

// Of the rest of the way into a member that is in memory.
static uint32_t pointer_to(const promoter *p, tw_ir_op *at, access *found, uint32_t type) {
    tw_ir *ir = p->ir;
    member *part = found->part;
    if (!part->variable) {
        const uint32_t pointer = tw_declare_op(
            ir, SpvOpTypePointer, 0, TW_OPERANDS(SpvStorageClassFunction, part->slot.type));
        tw_ir_op *made = tw_emit_op(ir, ir->blocks.items[0]->first, SpvOpVariable, pointer,
                                    TW_OPERANDS(SpvStorageClassFunction));
        made->flags = part->slot.flags;
        made->name = found->whole->root->name;
        part->variable = made->id;
    }
    found->indices[0] = part->variable;
    if (!found->count)
        return part->variable;
    return tw_emit_op(
               ir, at, SpvOpAccessChain,
               tw_declare_op(ir, SpvOpTypePointer, 0, TW_OPERANDS(SpvStorageClassFunction, type)),
               1 + found->count, found->indices)
        ->id;
}

static uint32_t load(promoter *p, tw_ir_op *at, access *found, uint32_t type) {
    member *part = found->part;
    tw_ir_op *made;
    if (part->in_memory) {
        made = tw_emit_op(p->ir, at, SpvOpLoad, type, TW_OPERANDS(pointer_to(p, at, found, type)));
    } else if (part->members) {
        uint32_t *values = TW_NEW(p->ir->arena, uint32_t, part->count);
        for (uint32_t i = 0; i < part->count; i++) {
            found->part = &part->members[i];
            values[i] = load(p, at, found, found->part->slot.type);
        }
        made = tw_emit_op(p->ir, at, SpvOpCompositeConstruct, type, part->count, values);
    } else {
        found->indices[0] = tw_load_slot(&p->ssa, &part->slot, at->block);
        if (!found->count)
            return found->indices[0];
        fix_indices(p->ir, found);
        made = tw_emit_op(p->ir, at, SpvOpCompositeExtract, type, 1 + found->count, found->indices);
    }
    made->flags = part->members ? 0 : part->slot.flags;
    return made->id;
}

static uint32_t extract(const promoter *p, tw_ir_op *at, uint32_t value, uint32_t index,
                        const member *part) {
    const tw_ir_op *from = tw_op_of(p->ir, value);
    if (from && (from->opcode == SpvOpCompositeConstruct || from->opcode == SpvOpConstantComposite))
        return from->in[index];
    if (from && from->opcode == SpvOpUndef)
        return tw_undefined(p->ir, part->slot.type);
    tw_ir_op *made =
        tw_emit_op(p->ir, at, SpvOpCompositeExtract, part->slot.type, TW_OPERANDS(value, index));
    made->flags = part->members ? 0 : part->slot.flags;
    return made->id;
}

static void store(promoter *p, tw_ir_op *at, access *found, uint32_t value, uint32_t type) {
    member *part = found->part;
    if (part->in_memory) {
        tw_emit_op(p->ir, at, SpvOpStore, 0, TW_OPERANDS(pointer_to(p, at, found, type), value));
        return;
    }
    for (uint32_t i = 0; i < part->count; i++) {
        found->part = &part->members[i];
        store(p, at, found, extract(p, at, value, i, found->part), found->part->slot.type);
    }
    if (part->members)
        return;
    if (found->count) {
        uint32_t in[2 + MOST_INDICES] = {value, tw_load_slot(&p->ssa, &part->slot, at->block)};
        fix_indices(p->ir, found);
        memcpy(in + 2, found->indices + 1, found->count * sizeof *in);
        tw_ir_op *made =
            tw_emit_op(p->ir, at, SpvOpCompositeInsert, part->slot.type, 2 + found->count, in);
        made->flags = part->slot.flags;
        value = made->id;
    }
    tw_store_slot(&p->ssa, &part->slot, at->block, value);
}

static void rewrite(promoter *p, tw_ir_op *op) {
    tw_ir *ir = p->ir;
    const bool is_access = op->opcode == SpvOpLoad || op->opcode == SpvOpStore;
    access found;
    if (op->opcode == SpvOpVariable
            ? !op->note
            : !(is_access || tw_is_chain_op(op)) || !variable_behind(ir, op->in[0]))
        return;
    if (is_access && descend(ir, op->in[0], &found)) {
        if (op->opcode == SpvOpStore) {
            store(p, op, &found, op->in[1], tw_op_of(ir, tw_op_of(ir, op->in[0])->type)->in[1]);
        } else if (op->flags & TW_IR_NON_UNIFORM) {
            tw_rewrite_op(ir, op, SpvOpCopyObject, TW_OPERANDS(load(p, op, &found, op->type)));
            return;
        } else {
            const uint32_t value = load(p, op, &found, op->type);
            ir->values.items[op->id].replacement = value;
        }
    }
    tw_remove_op(op);
}

// Leaves a note on just the variables that will change. False if none will.
static bool choose_variables(promoter *p) {
    bool any = false;
    for (uint32_t i = 0; i < p->variables.count; i++) {
        member *whole = p->variables.items[i];
        const bool stays = whole->escapes || (whole->in_memory && whole->root->block);
        whole->root->note = stays ? NULL : whole;
        any |= !stays;
    }
    return any;
}

// A private variable becomes the function's own, and is no longer declared.
static void take_private(promoter *p, member *whole) {
    tw_ir_op *variable = whole->root, *at = p->ir->blocks.items[0]->first;
    while (at->opcode == SpvOpVariable)
        at = at->next;
    if (variable->count > 1)
        store(p, at, &(access){whole, whole}, variable->in[1], whole->slot.type);
    variable->flags |= TW_IR_CHANGES;
}

bool tw_promote_variables(tw_ir *ir) {
    promoter p = {ir, {ir}};
    for (uint32_t i = 0; i < ir->declarations.count; i++) {
        tw_ir_op *op = ir->declarations.items[i];
        op->note = NULL;
        if (op->opcode == SpvOpVariable && op->in[0] == SpvStorageClassPrivate &&
            !(op->flags & TW_IR_CHANGES))
            add_variable(&p, op);
    }
    for (tw_ir_op *op = ir->blocks.items[0]->first; op->opcode == SpvOpVariable; op = op->next)
        add_variable(&p, op);
    if (!p.variables.count)
        return false;
    TW_EACH_BLOCK (block, ir)
        TW_EACH_OP (op, block)
            survey(&p, op);
    if (!choose_variables(&p))
        return false;
    for (uint32_t i = 0; i < p.variables.count; i++)
        if (p.variables.items[i]->root->note && !p.variables.items[i]->root->block)
            take_private(&p, p.variables.items[i]);
    TW_EACH_BLOCK (block, ir)
        TW_EACH_OP (op, block)
            rewrite(&p, op);
    tw_finish_ssa(&p.ssa);
    return true;
}

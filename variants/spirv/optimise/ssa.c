// What a slot holds at the start of a block is asked of the block's predecessors, as in Braun and
// others, "Simple and Efficient Construction of Static Single Assignment Form" (2013).
#include "variants/spirv/optimise/ssa.h"

#include "variants/spirv/optimise/phis.h"

// What a slot holds at the two ends of a block, where that is known.
typedef struct tw_ssa_entry {
    uint32_t slot, block, at_start, at_end;
} entry;

// An id that stands for the first of those; or, with `phi`, a phi that has no operands yet.
typedef struct tw_ssa_question {
    tw_ssa_slot *slot;
    tw_ir_block *block;
    uint32_t id;
    tw_ir_op *phi;
} question;

static entry *place_of(const tw_ssa *ssa, uint32_t slot, uint32_t block) {
    for (uint32_t at = (slot * 0x9E3779B1u + block * 0x85EBCA6Bu) >> 7;; at++) {
        entry *each = &ssa->entries[at & (ssa->capacity - 1)];
        if (!each->slot || (each->slot == slot && each->block == block))
            return each;
    }
}

// It lasts until the next call.
static entry *entry_for(tw_ssa *ssa, tw_ssa_slot *slot, const tw_ir_block *block) {
    if (2 * ssa->count >= ssa->capacity) {
        const tw_ssa old = *ssa;
        ssa->capacity = old.capacity ? 4 * old.capacity : 2048;
        ssa->entries = TW_NEW(ssa->ir->arena, entry, ssa->capacity);
        for (uint32_t i = 0; i < old.capacity; i++)
            if (old.entries[i].slot)
                *place_of(ssa, old.entries[i].slot, old.entries[i].block) = old.entries[i];
    }
    slot->number = slot->number ? slot->number : ++ssa->slots;
    entry *found = place_of(ssa, slot->number, block->index);
    ssa->count += !found->slot;
    found->slot = slot->number;
    found->block = block->index;
    return found;
}

uint32_t tw_load_slot(tw_ssa *ssa, tw_ssa_slot *slot, tw_ir_block *block) {
    if (slot->block != block) {
        slot->block = block;
        slot->value = tw_ir_fresh_id(ssa->ir);
        *TW_PUSH(ssa->ir->arena, &ssa->questions) = (question){slot, block, slot->value};
    }
    return slot->value;
}

void tw_store_slot(tw_ssa *ssa, tw_ssa_slot *slot, const tw_ir_block *block, uint32_t value) {
    const tw_ir_op *op = tw_op_of(ssa->ir, value);
    slot->block = block;
    slot->value = entry_for(ssa, slot, block)->at_end = value;
    if (op && op->opcode == SpvOpUndef)
        return;
    slot->stores++;
    slot->stored = value;
    slot->stored_in = block;
}

static uint32_t value_at_start(tw_ssa *ssa, tw_ssa_slot *slot, tw_ir_block *block) {
    tw_ir *ir = ssa->ir;
    if (slot->stores == 1 && slot->stored_in != block && tw_dominates(slot->stored_in, block))
        return slot->stored;
    while (slot->stores && block->is_reached && block->predecessors.count == 1) {
        block = block->predecessors.items[0];
        const entry *known = place_of(ssa, slot->number, block->index);
        if (known->at_end)
            return known->at_end;
    }
    if (!slot->stores || !block->is_reached || !block->predecessors.count)
        return tw_undefined(ir, slot->type);
    entry *known = entry_for(ssa, slot, block);
    if (!known->at_start) {
        tw_ir_op *phi = tw_new_op(ir, SpvOpPhi, slot->type, 2 * block->predecessors.count, NULL);
        phi->flags = slot->flags;
        tw_insert_op(block, block->first, phi);
        *TW_PUSH(ir->arena, &ssa->questions) = (question){slot, block, .phi = phi};
        known->at_start = phi->id;
    }
    return known->at_start;
}

static void answer(tw_ssa *ssa, question asked) {
    tw_ir *ir = ssa->ir;
    if (!asked.phi) {
        const uint32_t value = tw_current(ir, value_at_start(ssa, asked.slot, asked.block));
        const uint32_t taken = value == asked.id ? tw_undefined(ir, asked.slot->type) : value;
        ir->values.items[asked.id].replacement = taken;
        return;
    }
    for (size_t i = 0; i < asked.block->predecessors.count; i++) {
        tw_ir_block *from = asked.block->predecessors.items[i];
        const uint32_t stored = place_of(ssa, asked.slot->number, from->index)->at_end;
        asked.phi->in[2 * i] = stored ? stored : value_at_start(ssa, asked.slot, from);
        asked.phi->in[2 * i + 1] = from->id;
    }
}

void tw_finish_ssa(tw_ssa *ssa) {
    for (uint32_t i = 0; i < ssa->questions.count; i++)
        answer(ssa, ssa->questions.items[i]);
    tw_remove_idle_phis(ssa->ir);
}

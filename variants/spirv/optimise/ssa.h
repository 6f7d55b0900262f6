// Turns the loads and stores of slots into values and phis. A slot is a variable, or a member of
// one, that is only ever loaded and stored whole.
#ifndef TW_VARIANTS_SPIRV_OPTIMISE_SSA_H
#define TW_VARIANTS_SPIRV_OPTIMISE_SSA_H

#include "variants/spirv/optimise/ir.h"

typedef struct tw_ssa_slot {
    uint32_t type;
    uint8_t flags;   // for its phis
    uint32_t number; // 0 until it is used
    // The block in which it was last loaded or stored, and what it then held.
    const tw_ir_block *block;
    uint32_t value;
    // How often something defined is stored, and the last of those.
    uint32_t stores, stored;
    const tw_ir_block *stored_in;
} tw_ssa_slot;

// Start with `tw_ssa ssa = {ir};`, and give it each block's loads and stores in order.
typedef struct tw_ssa {
    tw_ir *ir;
    uint32_t slots;
    struct tw_ssa_entry *entries;
    uint32_t count, capacity;
    TW_LIST(struct tw_ssa_question) questions;
} tw_ssa;

// The id may be one that tw_finish_ssa replaces.
uint32_t tw_load_slot(tw_ssa *ssa, tw_ssa_slot *slot, tw_ir_block *block);
void tw_store_slot(tw_ssa *ssa, tw_ssa_slot *slot, const tw_ir_block *block, uint32_t value);

void tw_finish_ssa(tw_ssa *ssa);

#endif

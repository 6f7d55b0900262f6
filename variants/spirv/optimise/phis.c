#include "variants/spirv/optimise/phis.h"

uint32_t tw_only_value(tw_ir *ir, const tw_ir_op *phi) {
    uint32_t only = 0;
    for (uint32_t i = 0; i < phi->count; i += 2) {
        const uint32_t value = tw_current(ir, phi->in[i]);
        if (value == phi->id || !phi->block->predecessors.items[i / 2]->is_reached)
            continue;
        if (only && value != only)
            return 0;
        only = value;
    }
    return only ? only : tw_undefined(ir, phi->type);
}

bool tw_remove_idle_phis(tw_ir *ir) {
    bool any = false;
    for (bool changed = true; changed; any |= changed) {
        changed = false;
        TW_EACH_BLOCK (block, ir) {
            TW_EACH_OP (phi, block) {
                if (phi->opcode != SpvOpPhi)
                    break;
                const uint32_t value = phi->flags & TW_IR_NON_UNIFORM ? 0 : tw_only_value(ir, phi);
                if (value)
                    tw_replace_op(ir, phi, value);
                changed |= value != 0;
            }
        }
    }
    return any;
}

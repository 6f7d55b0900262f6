// Phis that choose nothing.
#ifndef TW_VARIANTS_SPIRV_OPTIMISE_PHIS_H
#define TW_VARIANTS_SPIRV_OPTIMISE_PHIS_H

#include "variants/spirv/optimise/ir.h"

// The one value besides itself that a phi has, or 0.
uint32_t tw_only_value(tw_ir *ir, const tw_ir_op *phi);

// True if there were any.
bool tw_remove_idle_phis(tw_ir *ir);

#endif

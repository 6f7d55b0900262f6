// Folds the instructions that take composites apart and put them together.
#ifndef TW_VARIANTS_SPIRV_OPTIMISE_COMPOSITES_H
#define TW_VARIANTS_SPIRV_OPTIMISE_COMPOSITES_H

#include "variants/spirv/optimise/ir.h"

// Gives a value that serves for the instruction; or 0, having perhaps made it simpler.
uint32_t tw_fold_composite(tw_ir *ir, tw_ir_op *op);

#endif

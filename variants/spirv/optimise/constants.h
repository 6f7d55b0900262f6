// Arithmetic on constants. A specialization constant is not one.
#ifndef TW_VARIANTS_SPIRV_OPTIMISE_CONSTANTS_H
#define TW_VARIANTS_SPIRV_OPTIMISE_CONSTANTS_H

#include "variants/spirv/optimise/ir.h"

static inline bool tw_is_constant(const tw_ir_op *op) {
    return op->opcode >= SpvOpConstantTrue && op->opcode <= SpvOpConstantNull;
}

// The bits of a scalar constant, with zeros above them. False if it is not one.
bool tw_bits_of(const tw_ir *ir, uint32_t id, uint64_t *bits);

// The constant that the instruction would give with these operands, which has one for each of its
// own; or 0. Floating-point results are those of IEEE 754, and are left alone unless they are
// normal or zero.
uint32_t tw_evaluate_op(tw_ir *ir, const tw_ir_op *op, const uint32_t *operands);

#endif

// One walk through the function, which folds each instruction and shares those that repeat.
#include "variants/spirv/optimise/composites.h"
#include "variants/spirv/optimise/constants.h"
#include "variants/spirv/optimise/passes.h"
#include "variants/spirv/optimise/phis.h"

// Whether every component has these bits.
static bool is_all(const tw_ir *ir, uint32_t id, uint64_t wanted) {
    const tw_ir_op *op = tw_op_of(ir, id);
    uint64_t bits;
    if (op->opcode != SpvOpConstantComposite)
        return tw_bits_of(ir, id, &bits) && bits == wanted;
    for (uint32_t i = 0; i < op->count; i++)
        if (!is_all(ir, op->in[i], wanted))
            return false;
    return true;
}

// Operations on integers and booleans with an operand that changes nothing, or that decides all.
static uint32_t fold_identity(const tw_ir *ir, const tw_ir_op *op) {
    static const struct {
        SpvOp opcode;
        bool commutes;
        int neutral, decisive; // or -1
    } rules[] = {
        {SpvOpIAdd, true, 0, -1},       {SpvOpISub, false, 0, -1},
        {SpvOpIMul, true, 1, 0},        {SpvOpUDiv, false, 1, -1},
        {SpvOpSDiv, false, 1, -1},      {SpvOpLogicalOr, true, 0, 1},
        {SpvOpLogicalAnd, true, 1, 0},  {SpvOpShiftRightLogical, false, 0, -1},
        {SpvOpBitwiseOr, true, 0, -1},  {SpvOpShiftRightArithmetic, false, 0, -1},
        {SpvOpBitwiseXor, true, 0, -1}, {SpvOpShiftLeftLogical, false, 0, -1},
        {SpvOpBitwiseAnd, true, -1, 0},
    };
    if (!tw_is_constant(tw_op_of(ir, op->in[0])) && !tw_is_constant(tw_op_of(ir, op->in[1])))
        return 0;
    for (size_t r = 0; r < TW_COUNT(rules); r++) {
        for (uint32_t i = !rules[r].commutes; rules[r].opcode == op->opcode && i < 2; i++) {
            const uint32_t kept =
                is_all(ir, op->in[i], (uint64_t)rules[r].neutral) && rules[r].neutral >= 0
                    ? op->in[!i]
                : is_all(ir, op->in[i], (uint64_t)rules[r].decisive) && rules[r].decisive >= 0
                    ? op->in[i]
                    : 0;
            if (kept && tw_op_of(ir, kept)->type == op->type)
                return kept;
        }
    }
    return 0;
}

static uint32_t fold_select(const tw_ir *ir, const tw_ir_op *op) {
    if (op->in[1] == op->in[2] || is_all(ir, op->in[0], 1))
        return op->in[1];
    if (is_all(ir, op->in[0], 0))
        return op->in[2];
    const bool is_condition = tw_op_of(ir, op->in[0])->type == op->type &&
                              is_all(ir, op->in[1], 1) && is_all(ir, op->in[2], 0);
    return is_condition ? op->in[0] : 0;
}

static void fix_index(tw_ir *ir, tw_ir_op *op) {
    uint64_t index;
    if (!tw_bits_of(ir, op->in[op->count - 1], &index) ||
        index >= tw_components(ir, tw_op_of(ir, op->in[0])->type))
        return;
    if (op->opcode == SpvOpVectorExtractDynamic)
        tw_rewrite_op(ir, op, SpvOpCompositeExtract, TW_OPERANDS(op->in[0], (uint32_t)index));
    else
        tw_rewrite_op(ir, op, SpvOpCompositeInsert,
                      TW_OPERANDS(op->in[1], op->in[0], (uint32_t)index));
}

// Gives a value that serves for it, or 0.
static uint32_t fold(tw_ir *ir, tw_ir_op *op) {
    if (op->opcode == SpvOpVectorExtractDynamic || op->opcode == SpvOpVectorInsertDynamic)
        fix_index(ir, op);
    switch (op->opcode) {
    case SpvOpPhi:
        return tw_only_value(ir, op);
    case SpvOpUndef:
        return tw_undefined(ir, op->type);
    case SpvOpCopyObject:
        return op->in[0];
    case SpvOpVectorShuffle:
    case SpvOpCompositeConstruct:
    case SpvOpCompositeExtract:
    case SpvOpCompositeInsert:
        return tw_fold_composite(ir, op);
    case SpvOpSelect:
        return fold_select(ir, op);
    case SpvOpLogicalNot:
        if (tw_op_of(ir, op->in[0])->opcode == SpvOpLogicalNot)
            return tw_op_of(ir, op->in[0])->in[0];
        break;
    default:
        break;
    }
    const uint32_t constant = tw_evaluate_op(ir, op, op->in);
    return constant || op->count != 2 || tw_grammar_of(op->opcode)->effect != TW_BY_COMPONENT
               ? constant
               : fold_identity(ir, op);
}

// An equal instruction that doesn't dominate this one will dominate few of those that follow.
static uint32_t find_repeated(tw_ir *ir, tw_ir_set *seen, tw_ir_op *op) {
    if (tw_effect_of(ir, op) < TW_COMPUTES)
        return 0;
    tw_ir_op **slot = tw_find_equal(ir, seen, op);
    if (*slot && tw_dominates((*slot)->block, op->block))
        return (*slot)->id;
    *slot = op;
    return 0;
}

bool tw_simplify(tw_ir *ir, bool shares) {
    tw_ir_set seen = {0};
    TW_EACH_BLOCK (block, ir) {
        TW_EACH_OP (op, block) {
            tw_refresh_op(ir, op);
            if (op->opcode == SpvOpStore && op->count == 2 &&
                tw_op_of(ir, op->in[1])->opcode == SpvOpUndef)
                tw_remove_op(op);
            if (!op->id)
                continue;
            uint32_t value = op->flags & TW_IR_NON_UNIFORM ? 0 : fold(ir, op);
            value = value || !shares ? value : find_repeated(ir, &seen, op);
            if (value)
                tw_replace_op(ir, op, value);
        }
    }
    return tw_remove_idle_phis(ir);
}

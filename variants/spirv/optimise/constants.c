#include "variants/spirv/optimise/constants.h"

#include <GLSL.std.450.h>
#include <math.h>
#include <string.h>

#define MOST_OPERANDS 3

// One component of an operation.
typedef struct lane {
    uint32_t width; // of its first operand
    uint64_t in[MOST_OPERANDS];
    bool failed;
} lane;

static uint32_t width_of(const tw_ir_op *type) {
    return type->opcode == SpvOpTypeBool ? 1 : type->in[0];
}

static uint64_t truncated(uint64_t bits, uint32_t width) {
    return width < 64 ? bits & (((uint64_t)1 << width) - 1) : bits;
}

static int64_t extended(uint64_t bits, uint32_t width) {
    const uint64_t sign = (uint64_t)1 << (width - 1);
    return (int64_t)((bits ^ sign) - sign);
}

bool tw_bits_of(const tw_ir *ir, uint32_t id, uint64_t *bits) {
    const tw_ir_op *op = tw_op_of(ir, id);
    if (!op || !tw_is_constant(op))
        return false;
    const tw_ir_op *type = tw_op_of(ir, op->type);
    if (type->opcode < SpvOpTypeBool || type->opcode > SpvOpTypeFloat)
        return false;
    *bits = op->count ? op->in[0] : op->opcode == SpvOpConstantTrue;
    *bits = truncated(op->count > 1 ? *bits | (uint64_t)op->in[1] << 32 : *bits, width_of(type));
    return true;
}

static uint32_t make_scalar(tw_ir *ir, const tw_ir_op *type, uint64_t bits) {
    if (type->opcode == SpvOpTypeBool)
        return tw_declare_op(ir, bits & 1 ? SpvOpConstantTrue : SpvOpConstantFalse, type->id, 0,
                             NULL);
    bits = truncated(bits, type->in[0]);
    if (type->opcode == SpvOpTypeInt && type->in[1])
        bits = (uint64_t)extended(bits, type->in[0]);
    return tw_declare_op(ir, SpvOpConstant, type->id, type->in[0] > 32 ? 2 : 1,
                         (const uint32_t[]){(uint32_t)bits, (uint32_t)(bits >> 32)});
}

static uint64_t fail_if(lane *each, bool undefined, uint64_t instead, uint64_t value) {
    each->failed |= undefined;
    return undefined ? instead : value;
}

static uint64_t divide(lane *each, SpvOp opcode) {
    const uint64_t a = each->in[0], b = each->in[1];
    const int64_t x = extended(a, each->width), y = extended(b, each->width);
    // Vulkan leaves a signed remainder undefined if an operand is negative.
    const bool is_signed = opcode != SpvOpUDiv && opcode != SpvOpUMod;
    if (!b || (is_signed && (y == -1 || (opcode != SpvOpSDiv && (x < 0 || y < 0)))))
        return fail_if(each, true, 0, 0);
    if (opcode == SpvOpSDiv)
        return (uint64_t)(x / y);
    return opcode == SpvOpUDiv ? a / b : a % b;
}

static uint64_t compare(lane *each, SpvOp opcode) {
    const uint64_t a = each->in[0], b = each->in[1];
    const int64_t x = extended(a, each->width), y = extended(b, each->width);
    const bool in_order[] = {a == b, a != b, a > b, x > y,  a >= b,
                             x >= y, a < b,  x < y, a <= b, x <= y};
    return in_order[opcode - SpvOpIEqual];
}

static uint64_t on_integers(lane *each, SpvOp opcode) {
    const uint64_t a = each->in[0], b = each->in[1];
    const int64_t x = extended(a, each->width);
    if (opcode >= SpvOpIEqual && opcode <= SpvOpSLessThanEqual)
        return compare(each, opcode);
    switch (opcode) {
    case SpvOpIAdd:
        return a + b;
    case SpvOpISub:
        return a - b;
    case SpvOpIMul:
        return a * b;
    case SpvOpSNegate:
        return 0 - a;
    case SpvOpUDiv:
    case SpvOpSDiv:
    case SpvOpUMod:
    case SpvOpSRem:
    case SpvOpSMod:
        return divide(each, opcode);
    case SpvOpShiftLeftLogical:
        return a << fail_if(each, b >= each->width, 0, b);
    case SpvOpShiftRightLogical:
        return a >> fail_if(each, b >= each->width, 0, b);
    case SpvOpShiftRightArithmetic:
        return x < 0 ? ~(~(uint64_t)x >> fail_if(each, b >= each->width, 0, b))
                     : a >> fail_if(each, b >= each->width, 0, b);
    case SpvOpBitwiseAnd:
    case SpvOpLogicalAnd:
        return a & b;
    case SpvOpBitwiseOr:
    case SpvOpLogicalOr:
        return a | b;
    case SpvOpBitwiseXor:
    case SpvOpLogicalNotEqual:
        return a ^ b;
    case SpvOpLogicalEqual:
        return a == b;
    case SpvOpNot:
    case SpvOpLogicalNot:
        return ~a;
    case SpvOpSelect:
        return each->in[a ? 1 : 2];
    case SpvOpSConvert:
        return (uint64_t)x;
    default:
        return fail_if(each, opcode != SpvOpUConvert && opcode != SpvOpBitcast, 0, a);
    }
}

static float float_of(lane *each, uint64_t bits) {
    const uint32_t word = (uint32_t)bits;
    float number;
    memcpy(&number, &word, sizeof number);
    each->failed |= !isnormal(number) && number != 0;
    return number;
}

static uint64_t bits_of_float(lane *each, float number) {
    uint32_t word;
    memcpy(&word, &number, sizeof word);
    float_of(each, word);
    return word;
}

static uint64_t on_floats(lane *each, SpvOp opcode) {
    const float a = float_of(each, each->in[0]), b = float_of(each, each->in[1]);
    if (opcode >= SpvOpFOrdEqual && opcode <= SpvOpFUnordGreaterThanEqual) {
        const bool in_order[] = {a == b, a != b, (a < b), (a > b), a <= b, a >= b};
        return in_order[(opcode - SpvOpFOrdEqual) / 2];
    }
    switch (opcode) {
    case SpvOpFAdd:
        return bits_of_float(each, a + b);
    case SpvOpFSub:
        return bits_of_float(each, a - b);
    case SpvOpFMul:
    case SpvOpVectorTimesScalar:
        return bits_of_float(each, a * b);
    case SpvOpFDiv:
        return b == 0 ? fail_if(each, true, 0, 0) : bits_of_float(each, a / b);
    case SpvOpFNegate:
        return bits_of_float(each, -a);
    case SpvOpConvertFToS:
    case SpvOpConvertFToU:
        return a >= (opcode == SpvOpConvertFToS ? -127 : 0) && a < 128 ? (uint64_t)(int64_t)a
                                                                       : fail_if(each, true, 0, 0);
    default:
        return fail_if(each, opcode != SpvOpBitcast, 0, each->in[0]);
    }
}

// Those of GLSL.std.450 that have one exact answer.
static uint64_t on_function(lane *each, uint32_t number) {
    const uint64_t *in = each->in;
    const int64_t x = extended(in[0], each->width), y = extended(in[1], each->width);
    switch (number) {
    case GLSLstd450SMin:
    case GLSLstd450SMax:
        return in[(x < y) == (number == GLSLstd450SMax)];
    case GLSLstd450UMin:
    case GLSLstd450UMax:
        return in[(in[0] < in[1]) == (number == GLSLstd450UMax)];
    case GLSLstd450SAbs:
        return x < 0 ? 0 - in[0] : in[0];
    case GLSLstd450FMin:
    case GLSLstd450FMax:
        each->failed |= each->width != 32 || float_of(each, in[0]) == float_of(each, in[1]);
        return in[(float_of(each, in[0]) < float_of(each, in[1])) == (number == GLSLstd450FMax)];
    default:
        return fail_if(each, true, 0, 0);
    }
}

static const tw_ir_op *scalar_type(const tw_ir *ir, uint32_t type) {
    const tw_ir_op *op = tw_op_of(ir, type);
    return op->opcode == SpvOpTypeVector ? tw_op_of(ir, op->in[0]) : op;
}

static uint64_t compute(lane *each, const tw_ir_op *op, const tw_ir_op *from, const tw_ir_op *to) {
    const SpvOp opcode = (SpvOp)op->opcode;
    if (opcode == SpvOpExtInst)
        return on_function(each, op->in[1]);
    if (opcode == SpvOpConvertSToF || opcode == SpvOpConvertUToF) {
        const int64_t number =
            opcode == SpvOpConvertSToF ? extended(each->in[0], each->width) : (int64_t)each->in[0];
        each->failed |=
            to->in[0] != 32 || each->width > 32 || number < -(1 << 24) || number > 1 << 24;
        return bits_of_float(each, (float)number);
    }
    each->failed |= opcode == SpvOpBitcast && width_of(from) != width_of(to);
    if (from->opcode != SpvOpTypeFloat)
        return on_integers(each, opcode);
    each->failed |= each->width != 32;
    return on_floats(each, opcode);
}

uint32_t tw_evaluate_op(tw_ir *ir, const tw_ir_op *op, const uint32_t *operands) {
    const uint32_t first = op->opcode == SpvOpExtInst ? 2 : 0, count = op->count - first;
    if (!count || count > MOST_OPERANDS || !tw_operand_is_id(op, first) ||
        !tw_is_constant(tw_op_of(ir, operands[first])) ||
        (op->opcode != SpvOpBitcast && tw_effect_of(ir, op) != TW_BY_COMPONENT))
        return 0;
    const tw_ir_op *to = scalar_type(ir, op->type);
    const tw_ir_op *from = scalar_type(ir, tw_op_of(ir, operands[first])->type);
    const uint32_t components = tw_components(ir, op->type);
    if (to->opcode > SpvOpTypeFloat || from->opcode > SpvOpTypeFloat || components > 4)
        return 0;
    uint64_t results[4];
    for (uint32_t c = 0; c < components; c++) {
        lane each = {width_of(from)};
        for (uint32_t i = 0; i < count; i++) {
            const tw_ir_op *in = tw_op_of(ir, operands[first + i]);
            const bool is_list = in->opcode == SpvOpConstantComposite && c < in->count;
            if (!tw_bits_of(ir, is_list ? in->in[c] : in->id, &each.in[i]))
                return 0;
        }
        results[c] = compute(&each, op, from, to);
        if (each.failed)
            return 0;
    }
    uint32_t ids[4] = {0};
    for (uint32_t c = 0; c < components; c++)
        ids[c] = make_scalar(ir, to, results[c]);
    return components == 1 ? ids[0]
                           : tw_declare_op(ir, SpvOpConstantComposite, op->type, components, ids);
}

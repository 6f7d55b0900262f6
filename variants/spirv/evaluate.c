// The values of integer and boolean constants, with specialization constants at their defaults.
#include "variants/spirv/module.h"

// Constants that each use the one before twice would take for ever.
#define MAX_STEPS 4096

typedef struct evaluator {
    const tw_spirv *module;
    uint32_t steps;
    bool failed;
} evaluator;

static uint32_t give_up(evaluator *evaluate) {
    evaluate->failed = true;
    return 0;
}

static uint32_t divide(evaluator *evaluate, SpvOp opcode, uint32_t a, uint32_t b) {
    if (!b)
        return give_up(evaluate);
    int64_t x = (int32_t)a, y = (int32_t)b;
    switch (opcode) {
    case SpvOpUDiv:
        return a / b;
    case SpvOpUMod:
        return a % b;
    case SpvOpSDiv:
        return (uint32_t)(x / y);
    case SpvOpSRem:
        return (uint32_t)(x % y);
    default:
        return (uint32_t)((x % y + y) % y);
    }
}

static uint32_t compare(evaluator *evaluate, SpvOp opcode, uint32_t a, uint32_t b) {
    switch (opcode) {
    case SpvOpIEqual:
    case SpvOpLogicalEqual:
        return a == b;
    case SpvOpINotEqual:
    case SpvOpLogicalNotEqual:
        return a != b;
    case SpvOpULessThan:
        return a < b;
    case SpvOpULessThanEqual:
        return a <= b;
    case SpvOpUGreaterThan:
        return a > b;
    case SpvOpUGreaterThanEqual:
        return a >= b;
    case SpvOpSLessThan:
        return (int32_t)a < (int32_t)b;
    case SpvOpSLessThanEqual:
        return (int32_t)a <= (int32_t)b;
    case SpvOpSGreaterThan:
        return (int32_t)a > (int32_t)b;
    case SpvOpSGreaterThanEqual:
        return (int32_t)a >= (int32_t)b;
    default:
        return give_up(evaluate);
    }
}

static uint32_t combine(evaluator *evaluate, SpvOp opcode, uint32_t a, uint32_t b) {
    if (opcode >= SpvOpUDiv && opcode <= SpvOpSMod)
        return divide(evaluate, opcode, a, b);
    switch (opcode) {
    case SpvOpIAdd:
        return a + b;
    case SpvOpISub:
        return a - b;
    case SpvOpIMul:
        return a * b;
    case SpvOpShiftLeftLogical:
        return a << (b & 31);
    case SpvOpShiftRightLogical:
        return a >> (b & 31);
    case SpvOpShiftRightArithmetic:
        return a >> 31 ? ~(~a >> (b & 31)) : a >> (b & 31);
    case SpvOpBitwiseAnd:
    case SpvOpLogicalAnd:
        return a & b;
    case SpvOpBitwiseOr:
    case SpvOpLogicalOr:
        return a | b;
    case SpvOpBitwiseXor:
        return a ^ b;
    default:
        return compare(evaluate, opcode, a, b);
    }
}

static uint32_t value_of(evaluator *evaluate, uint32_t id);

static uint32_t component_of(evaluator *evaluate, uint32_t id, uint32_t index) {
    const tw_instruction *at = tw_spirv_definition(evaluate->module, id);
    bool is_list = at->opcode == SpvOpConstantComposite || at->opcode == SpvOpSpecConstantComposite;
    return is_list && index < at->count - 3 ? value_of(evaluate, at->words[3 + index])
                                            : give_up(evaluate);
}

static uint32_t operate(evaluator *evaluate, const tw_instruction *at) {
    SpvOp opcode = (SpvOp)at->words[3];
    if (opcode == SpvOpCompositeExtract)
        return component_of(evaluate, at->words[4], at->words[5]);
    uint32_t first = value_of(evaluate, at->words[4]);
    switch (opcode) {
    case SpvOpSNegate:
        return 0 - first;
    case SpvOpNot:
        return ~first;
    case SpvOpLogicalNot:
        return !first;
    case SpvOpSelect:
        return value_of(evaluate, at->words[first ? 5 : 6]);
    default:
        return at->count == 6 ? combine(evaluate, opcode, first, value_of(evaluate, at->words[5]))
                              : give_up(evaluate);
    }
}

static uint32_t value_of(evaluator *evaluate, uint32_t id) {
    const tw_instruction *at = tw_spirv_definition(evaluate->module, id);
    const tw_instruction *type = tw_spirv_definition(evaluate->module, at->type);
    if (++evaluate->steps > MAX_STEPS || !type ||
        (type->opcode != SpvOpTypeBool && (type->opcode != SpvOpTypeInt || type->words[2] != 32)))
        return give_up(evaluate);
    switch (at->opcode) {
    case SpvOpConstant:
    case SpvOpSpecConstant:
        return at->words[3];
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue:
        return 1;
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse:
    case SpvOpConstantNull:
        return 0;
    case SpvOpSpecConstantOp:
        return operate(evaluate, at);
    default:
        return give_up(evaluate);
    }
}

bool tw_spirv_evaluate(const tw_spirv *module, uint32_t id, uint32_t *value) {
    evaluator evaluate = {module};
    *value = value_of(&evaluate, id);
    return !evaluate.failed;
}

uint32_t tw_spirv_array_length(const tw_spirv *module, const tw_instruction *array) {
    uint32_t length = 0;
    if (tw_spirv_evaluate(module, array->words[3], &length))
        return length;
    const tw_instruction *other = tw_spirv_definition(module, array->words[3]);
    return other->opcode == SpvOpSpecConstantOp ? 1 : other->words[3];
}

uint32_t tw_spirv_locations(const tw_spirv *module, uint32_t type) {
    const tw_instruction *at = tw_spirv_definition(module, type);
    uint32_t count = 0;
    switch (at->opcode) {
    case SpvOpTypeVector:
        return at->words[3] > 2 && tw_spirv_definition(module, at->words[2])->words[2] == 64 ? 2
                                                                                             : 1;
    case SpvOpTypeMatrix:
        return at->words[3] * tw_spirv_locations(module, at->words[2]);
    case SpvOpTypeArray:
        return tw_spirv_array_length(module, at) * tw_spirv_locations(module, at->words[2]);
    case SpvOpTypeStruct:
        for (uint32_t i = 2; i < at->count; i++)
            count += tw_spirv_locations(module, at->words[i]);
        return count;
    default:
        return 1;
    }
}

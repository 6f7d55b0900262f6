#include "variants/spirv/unroll/ranges.h"

#include <string.h>

// Instructions of the GLSL.std.450 set, whose header isn't among SPIRV-Cross's.
enum {
    UNSIGNED_MIN = 38,
    SIGNED_MIN = 39,
    UNSIGNED_MAX = 41,
    SIGNED_MAX = 42,
    UNSIGNED_CLAMP = 44,
    SIGNED_CLAMP = 45
};

#define EITHER ((tw_range){0, 1})

static int64_t least(int64_t left, int64_t right) {
    return left < right ? left : right;
}

static int64_t greatest(int64_t left, int64_t right) {
    return left > right ? left : right;
}

bool tw_range_is_empty(tw_range range) {
    return range.low > range.high;
}

tw_range tw_range_union(tw_range left, tw_range right) {
    if (tw_range_is_empty(left) || tw_range_is_empty(right))
        return tw_range_is_empty(left) ? right : left;
    return (tw_range){least(left.low, right.low), greatest(left.high, right.high)};
}

bool tw_range_misses(tw_range index, uint32_t count) {
    return count && !tw_range_is_empty(index) && (index.high < 0 || index.low >= count);
}

static tw_range exactly(int64_t value) {
    return (tw_range){value, value};
}

static tw_range as_unsigned(tw_range range) {
    if (range.low >= 0)
        return range;
    if (range.high < 0)
        return (tw_range){(uint32_t)range.low, (uint32_t)range.high};
    return (tw_range){0, UINT32_MAX};
}

static tw_range minimum(tw_range left, tw_range right) {
    return (tw_range){least(left.low, right.low), least(left.high, right.high)};
}

static tw_range maximum(tw_range left, tw_range right) {
    return (tw_range){greatest(left.low, right.low), greatest(left.high, right.high)};
}

static tw_range scaled(tw_range range, int64_t factor) {
    return tw_range_union(exactly(range.low * factor), exactly(range.high * factor));
}

static tw_range negated(tw_range truth) {
    return (tw_range){1 - truth.high, 1 - truth.low};
}

static tw_range is_less(tw_range left, tw_range right) {
    return (tw_range){left.high < right.low, left.low < right.high};
}

static tw_range is_equal(tw_range left, tw_range right) {
    return negated(maximum(is_less(left, right), is_less(right, left)));
}

static tw_range compare(SpvOp opcode, tw_range left, tw_range right) {
    switch (opcode) {
    case SpvOpIEqual:
        return is_equal(left, right);
    case SpvOpINotEqual:
        return negated(is_equal(left, right));
    case SpvOpSLessThan:
        return is_less(left, right);
    case SpvOpSGreaterThan:
        return is_less(right, left);
    case SpvOpSLessThanEqual:
        return negated(is_less(right, left));
    case SpvOpSGreaterThanEqual:
        return negated(is_less(left, right));
    case SpvOpULessThan:
        return is_less(as_unsigned(left), as_unsigned(right));
    case SpvOpUGreaterThan:
        return is_less(as_unsigned(right), as_unsigned(left));
    case SpvOpULessThanEqual:
        return negated(is_less(as_unsigned(right), as_unsigned(left)));
    case SpvOpUGreaterThanEqual:
        return negated(is_less(as_unsigned(left), as_unsigned(right)));
    default:
        return EITHER;
    }
}

static tw_range range_of_boolean(const tw_spirv *module, const tw_range *ranges,
                                 const tw_instruction *at) {
    switch (at->opcode) {
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
        return exactly(at->opcode == SpvOpConstantTrue);
    case SpvOpLogicalNot:
        return negated(ranges[at->words[3]]);
    case SpvOpLogicalAnd:
        return minimum(ranges[at->words[3]], ranges[at->words[4]]);
    case SpvOpLogicalOr:
        return maximum(ranges[at->words[3]], ranges[at->words[4]]);
    default:
        if (at->opcode < SpvOpIEqual || at->opcode > SpvOpSLessThanEqual ||
            !tw_is_integer(module, tw_spirv_definition(module, at->words[3])->type))
            return EITHER;
        return compare(at->opcode, ranges[at->words[3]], ranges[at->words[4]]);
    }
}

static tw_range range_of_extended(const tw_spirv *module, const tw_range *ranges,
                                  const tw_instruction *at) {
    const char *set = (const char *)&tw_spirv_definition(module, at->words[3])->words[2];
    if (strcmp(set, "GLSL.std.450") != 0 || at->count < 7)
        return TW_ANY_VALUE;
    tw_range first = ranges[at->words[5]], second = ranges[at->words[6]];
    switch (at->words[4]) {
    case SIGNED_MIN:
        return minimum(first, second);
    case SIGNED_MAX:
        return maximum(first, second);
    case SIGNED_CLAMP:
        return minimum(maximum(first, second), ranges[at->words[7]]);
    case UNSIGNED_MIN:
        return minimum(as_unsigned(first), as_unsigned(second));
    case UNSIGNED_MAX:
        return maximum(as_unsigned(first), as_unsigned(second));
    case UNSIGNED_CLAMP:
        return minimum(maximum(as_unsigned(first), as_unsigned(second)),
                       as_unsigned(ranges[at->words[7]]));
    default:
        return TW_ANY_VALUE;
    }
}

// Operations with a constant on the right that isn't negative.
static tw_range by_constant(SpvOp opcode, tw_range left, int64_t constant) {
    bool is_exact = left.low == left.high && left.low >= 0;
    switch (opcode) {
    case SpvOpBitwiseAnd:
        return is_exact ? exactly(left.low & constant) : (tw_range){0, constant};
    case SpvOpShiftLeftLogical:
        return scaled(left, (int64_t)1 << constant);
    case SpvOpShiftRightArithmetic:
        return (tw_range){left.low >> constant, left.high >> constant};
    case SpvOpShiftRightLogical:
        return (tw_range){as_unsigned(left).low >> constant, as_unsigned(left).high >> constant};
    case SpvOpSDiv:
    case SpvOpUDiv:
        left = opcode == SpvOpUDiv ? as_unsigned(left) : left;
        return constant ? (tw_range){left.low / constant, left.high / constant} : TW_ANY_VALUE;
    case SpvOpSMod:
    case SpvOpUMod:
        if (!constant || (opcode == SpvOpSMod && left.low < 0))
            return TW_ANY_VALUE;
        return is_exact ? exactly(left.low % constant) : (tw_range){0, constant - 1};
    default:
        return TW_ANY_VALUE;
    }
}

static tw_range range_of_binary(SpvOp opcode, tw_range left, tw_range right) {
    if (opcode == SpvOpIAdd)
        return (tw_range){left.low + right.low, left.high + right.high};
    if (opcode == SpvOpISub)
        return (tw_range){left.low - right.high, left.high - right.low};
    if (opcode == SpvOpIMul)
        return tw_range_union(scaled(left, right.low), scaled(left, right.high));
    bool shifts = opcode >= SpvOpShiftRightLogical && opcode <= SpvOpShiftLeftLogical;
    if (shifts && tw_range_misses(right, 32))
        return TW_NO_VALUE;
    return right.low == right.high && right.low >= 0 ? by_constant(opcode, left, right.low)
                                                     : TW_ANY_VALUE;
}

static tw_range range_of_integer(const tw_spirv *module, const tw_range *ranges,
                                 const tw_instruction *at) {
    SpvOp opcode = at->opcode;
    if (opcode == SpvOpConstant)
        return exactly((int32_t)at->words[3]);
    if (opcode == SpvOpCopyObject || opcode == SpvOpBitcast)
        return ranges[at->words[3]];
    if (opcode == SpvOpSNegate)
        return scaled(ranges[at->words[3]], -1);
    if ((opcode == SpvOpBitFieldSExtract || opcode == SpvOpBitFieldUExtract) &&
        ranges[at->words[4]].low + ranges[at->words[5]].low > 32)
        return TW_NO_VALUE;
    if (opcode == SpvOpExtInst)
        return range_of_extended(module, ranges, at);
    if ((opcode >= SpvOpIAdd && opcode <= SpvOpSMod) ||
        (opcode >= SpvOpShiftRightLogical && opcode <= SpvOpBitwiseAnd))
        return range_of_binary(opcode, ranges[at->words[3]], ranges[at->words[4]]);
    return TW_ANY_VALUE;
}

static bool reads_outside(const tw_spirv *module, const tw_range *ranges,
                          const tw_instruction *at) {
    if (at->opcode == SpvOpVectorExtractDynamic) {
        const tw_instruction *vector = tw_spirv_definition(module, at->words[3]);
        return tw_range_misses(ranges[at->words[4]],
                               tw_element_count(module, tw_spirv_definition(module, vector->type)));
    }
    if (!tw_is_access_chain(at))
        return false;
    const tw_instruction *type = tw_pointee(module, at->words[3]);
    for (uint32_t i = 4; i < at->count; i++) {
        if (tw_range_misses(ranges[at->words[i]], tw_element_count(module, type)))
            return true;
        type = tw_element_type(module, type, at->words[i]);
    }
    return false;
}

static bool has_empty_operand(const tw_range *ranges, const tw_instruction *at) {
    for (uint32_t i = 3; i < at->count; i++)
        if (at->is_id[i] && tw_range_is_empty(ranges[at->words[i]]))
            return true;
    return false;
}

tw_range tw_range_of(const tw_spirv *module, const tw_range *ranges, const tw_instruction *at) {
    const tw_instruction *type = tw_spirv_definition(module, at->type);
    if (!type)
        return TW_ANY_VALUE;
    bool is_integer = tw_is_integer(module, at->type);
    if (at->opcode == SpvOpSelect && is_integer)
        return tw_range_union(ranges[at->words[4]], ranges[at->words[5]]);
    if (type->opcode == SpvOpTypeBool)
        return has_empty_operand(ranges, at) ? EITHER : range_of_boolean(module, ranges, at);
    // Other composites may be undefined only in a part that nothing uses.
    bool is_whole = is_integer || tw_is_access_chain(at) || at->opcode == SpvOpLoad ||
                    at->opcode == SpvOpCompositeExtract;
    if ((is_whole && has_empty_operand(ranges, at)) || reads_outside(module, ranges, at))
        return TW_NO_VALUE;
    if (!is_integer)
        return TW_ANY_VALUE;
    tw_range range = range_of_integer(module, ranges, at);
    return range.low < INT32_MIN || range.high > INT32_MAX ? TW_ANY_VALUE : range;
}

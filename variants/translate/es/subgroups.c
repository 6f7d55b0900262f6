// What names another invocation, as a shuffle does, counts on larger subgroups, and is refused.
#include "variants/translate/es/es.h"

static uint32_t all_ones(uint32_t bits) {
    return bits < 32 ? (1u << bits) - 1 : UINT32_MAX;
}

static uint32_t float_identity(SpvOp opcode, bool is_half) {
    uint32_t one = is_half ? 0x3C00 : 0x3F800000, infinity = is_half ? 0x7C00 : 0x7F800000;
    return opcode == SpvOpGroupNonUniformFMul   ? one
           : opcode == SpvOpGroupNonUniformFMin ? infinity
           : opcode == SpvOpGroupNonUniformFMax ? infinity | (is_half ? 0x8000 : 0x80000000)
                                                : 0;
}

static uint32_t integer_identity(SpvOp opcode, uint32_t bits, bool is_signed) {
    switch (opcode) {
    case SpvOpGroupNonUniformIMul:
        return 1;
    case SpvOpGroupNonUniformSMin:
        return all_ones(bits - 1);
    case SpvOpGroupNonUniformSMax:
        return ~all_ones(bits - 1);
    case SpvOpGroupNonUniformUMin:
    case SpvOpGroupNonUniformBitwiseAnd:
        return is_signed ? UINT32_MAX : all_ones(bits);
    default:
        return 0;
    }
}

// What an exclusive scan gives the first invocation.
static uint32_t identity(tw_editor *edit, const tw_instruction *at) {
    const tw_instruction *type = tw_spirv_definition(edit->module, at->type);
    const tw_instruction *scalar = tw_scalar_type(edit->module, type);
    uint32_t value =
        scalar->opcode == SpvOpTypeBool
            ? tw_bool_constant(edit, at->opcode == SpvOpGroupNonUniformLogicalAnd)
            : TW_CONSTANT(edit, SpvOpConstant, scalar->result,
                          scalar->opcode == SpvOpTypeFloat
                              ? float_identity(at->opcode, scalar->words[2] == 16)
                              : integer_identity(at->opcode, scalar->words[2], scalar->words[3]));
    if (type == scalar)
        return value;
    return tw_construct(edit, at->type,
                        (tw_indices){(uint32_t[]){value, value, value, value}, type->words[3]});
}

static uint32_t first_bit(tw_editor *edit, uint32_t ballot) {
    uint32_t type = tw_uint_type(edit);
    uint32_t word = TW_VALUE(edit, SpvOpCompositeExtract, type, ballot, 0);
    return TW_VALUE(edit, SpvOpBitwiseAnd, type, word, tw_uint_constant(edit, 1));
}

static uint32_t ballot(tw_editor *edit, const tw_instruction *at) {
    uint32_t zero = tw_uint_constant(edit, 0);
    uint32_t bit = TW_VALUE(edit, SpvOpSelect, tw_uint_type(edit), at->words[4],
                            tw_uint_constant(edit, 1), zero);
    return TW_VALUE(edit, SpvOpCompositeConstruct, at->type, bit, zero, zero, zero);
}

static uint32_t value_alone(tw_translator *translate, tw_editor *edit, const tw_instruction *at) {
    switch (at->opcode) {
    case SpvOpGroupNonUniformElect:
    case SpvOpGroupNonUniformAllEqual:
    case SpvOpSubgroupAllEqualKHR:
        return tw_bool_constant(edit, true);
    case SpvOpSubgroupAllKHR:
    case SpvOpSubgroupAnyKHR:
        return at->words[3];
    case SpvOpGroupNonUniformAll:
    case SpvOpGroupNonUniformAny:
    case SpvOpGroupNonUniformBroadcastFirst:
        return at->words[4];
    case SpvOpGroupNonUniformBallot:
        return ballot(edit, at);
    case SpvOpGroupNonUniformInverseBallot:
    case SpvOpGroupNonUniformBallotBitExtract:
        return TW_VALUE(edit, SpvOpINotEqual, at->type, first_bit(edit, at->words[4]),
                        tw_uint_constant(edit, 0));
    case SpvOpGroupNonUniformBallotBitCount:
        return at->words[4] == SpvGroupOperationExclusiveScan ? tw_uint_constant(edit, 0)
                                                              : first_bit(edit, at->words[5]);
    case SpvOpGroupNonUniformBallotFindLSB:
    case SpvOpGroupNonUniformBallotFindMSB:
        return tw_uint_constant(edit, 0);
    default:
        if (at->words[4] > SpvGroupOperationExclusiveScan)
            tw_refuse(translate, "leave them out with a keyword",
                      "OpenGL ES has no clustered or partitioned subgroup operations");
        return at->words[4] == SpvGroupOperationExclusiveScan ? identity(edit, at) : at->words[5];
    }
}

static bool is_subgroup_barrier(const tw_spirv *module, const tw_instruction *at) {
    uint32_t scope = 0;
    return (at->opcode == SpvOpControlBarrier || at->opcode == SpvOpMemoryBarrier) &&
           tw_spirv_evaluate(module, at->words[1], &scope) && scope == SpvScopeSubgroup;
}

void tw_shrink_subgroups(tw_translator *translate) {
    tw_editor edit = tw_begin_edits(translate->arena, &translate->module);
    TW_EACH_INSTRUCTION (at, edit.module) {
        if (is_subgroup_barrier(edit.module, at))
            tw_remove(&edit, at);
        if ((at->opcode >= SpvOpGroupNonUniformElect &&
             at->opcode <= SpvOpGroupNonUniformLogicalXor) ||
            (at->opcode >= SpvOpSubgroupAllKHR && at->opcode <= SpvOpSubgroupAllEqualKHR)) {
            tw_replace(&edit, at);
            tw_give_result(&edit, at, value_alone(translate, &edit, at));
        }
    }
    tw_end_edits(&edit);
}

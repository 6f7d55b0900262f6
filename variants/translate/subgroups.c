#include "variants/translate/translator.h"

static bool is_reduction(const tw_instruction *at) {
    return at->opcode >= SpvOpGroupNonUniformIAdd && at->opcode <= SpvOpGroupNonUniformLogicalXor &&
           at->words[4] == SpvGroupOperationReduce;
}

// Whether this could tell that a subgroup has more invocations than the reductions saw.
static bool sees_subgroup(const tw_instruction *at) {
    if (at->opcode != SpvOpDecorate || at->words[2] != SpvDecorationBuiltIn)
        return at->opcode >= SpvOpGroupNonUniformElect &&
               at->opcode <= SpvOpGroupNonUniformQuadSwap && !is_reduction(at);
    uint32_t builtin = at->words[3];
    return (builtin >= SpvBuiltInSubgroupSize && builtin <= SpvBuiltInSubgroupLocalInvocationId) ||
           (builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask);
}

void tw_shrink_subgroups(const tw_spirv *module, uint32_t *copy) {
    const tw_instruction *end = module->instructions.items + module->instructions.count;
    for (const tw_instruction *at = module->instructions.items; at < end; at++)
        if (sees_subgroup(at))
            return;
    for (const tw_instruction *at = module->instructions.items; at < end; at++) {
        if (!is_reduction(at))
            continue;
        uint32_t *words = copy + (at->words - module->header);
        words[0] = tw_spirv_first_word(SpvOpCopyObject, 4);
        words[3] = at->words[5];
        words[4] = words[5] = tw_spirv_first_word(SpvOpNop, 1);
    }
}

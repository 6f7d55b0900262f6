#include "variants/counts.h"

#include "variants/spirv.h"

static bool is_dynamic(const tw_spirv *module, uint32_t id) {
    return module->definitions[id] != TW_NONE && module->definitions[id] >= module->first_function;
}

static uint32_t count_dynamic_indices(const tw_spirv *module, const tw_instruction *at) {
    if (at->opcode == SpvOpVectorExtractDynamic || at->opcode == SpvOpVectorInsertDynamic)
        return is_dynamic(module, at->words[at->count - 1]);
    uint32_t count = 0;
    if (at->opcode == SpvOpAccessChain || at->opcode == SpvOpInBoundsAccessChain)
        for (uint32_t i = 4; i < at->count; i++)
            count += is_dynamic(module, at->words[i]);
    return count;
}

static bool reads_texture(SpvOp opcode) {
    return (opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageRead) ||
           (opcode >= SpvOpImageSparseSampleImplicitLod && opcode <= SpvOpImageSparseDrefGather) ||
           opcode == SpvOpImageSparseRead;
}

// The width of the floats that an instruction computes, or 0 if it isn't arithmetic on floats.
static uint32_t arithmetic_bits(const tw_spirv *module, const tw_instruction *at) {
    if (at->opcode != SpvOpExtInst && (at->opcode < SpvOpFNegate || at->opcode > SpvOpDot))
        return 0;
    const tw_instruction *type = tw_spirv_definition(module, at->type);
    if (type && type->opcode == SpvOpTypeMatrix)
        type = tw_spirv_definition(module, type->words[2]);
    if (type && type->opcode == SpvOpTypeVector)
        type = tw_spirv_definition(module, type->words[2]);
    return type && type->opcode == SpvOpTypeFloat ? type->words[2] : 0;
}

static bool does_work(SpvOp opcode) {
    return !tw_spirv_is_debug(opcode) && opcode != SpvOpLabel && opcode != SpvOpLoopMerge &&
           opcode != SpvOpSelectionMerge && (opcode < SpvOpFunction || opcode > SpvOpFunctionEnd);
}

static tw_spirv_counts count_module(tw_arena *arena, const tw_spirv *module) {
    tw_spirv_counts counts = {0};
    bool *relaxed = TW_NEW(arena, bool, module->bound);
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpDecorate && at->words[2] == SpvDecorationRelaxedPrecision)
            relaxed[at->words[1]] = true;
        if (i < module->first_function)
            continue;
        uint32_t bits = arithmetic_bits(module, at);
        counts.instructions += does_work(at->opcode);
        counts.loops += at->opcode == SpvOpLoopMerge;
        counts.branches +=
            at->opcode == SpvOpBranchConditional || (at->opcode == SpvOpSwitch && at->count > 3);
        counts.dynamic_indices += count_dynamic_indices(module, at);
        counts.texture_reads += reads_texture(at->opcode);
        counts.float_operations += bits != 0;
        counts.half_operations += bits == 16 || (bits == 32 && relaxed[at->result]);
    }
    return counts;
}

tw_spirv_counts tw_count_spirv(const uint32_t *words, size_t word_count) {
    tw_arena arena = {0};
    tw_words copy = {tw_copy(&arena, words, word_count * sizeof *words), (uint32_t)word_count};
    tw_spirv module;
    tw_spirv_counts counts = {0};
    if (tw_spirv_parse(&arena, copy, &module))
        counts = count_module(&arena, &module);
    tw_arena_free(&arena);
    return counts;
}

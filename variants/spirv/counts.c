#include "variants/spirv/counts.h"

#include "variants/spirv/module.h"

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

typedef struct arithmetic {
    uint32_t components, bits;
} arithmetic;

// No components if the instruction isn't arithmetic on floats.
static arithmetic arithmetic_of(const tw_spirv *module, const tw_instruction *at) {
    if (at->opcode != SpvOpExtInst && (at->opcode < SpvOpFNegate || at->opcode > SpvOpDot))
        return (arithmetic){0};
    const tw_instruction *value =
        at->opcode == SpvOpDot ? tw_spirv_definition(module, at->words[3]) : at;
    const tw_instruction *type = value ? tw_spirv_definition(module, value->type) : NULL;
    uint32_t components = 1;
    for (; type && (type->opcode == SpvOpTypeMatrix || type->opcode == SpvOpTypeVector);
         type = tw_spirv_definition(module, type->words[2]))
        components *= type->words[3];
    return type && type->opcode == SpvOpTypeFloat ? (arithmetic){components, type->words[2]}
                                                  : (arithmetic){0};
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
        arithmetic work = arithmetic_of(module, at);
        counts.instructions += does_work(at->opcode);
        counts.loops += at->opcode == SpvOpLoopMerge;
        counts.branches +=
            at->opcode == SpvOpBranchConditional || (at->opcode == SpvOpSwitch && at->count > 3);
        counts.dynamic_indices += count_dynamic_indices(module, at);
        counts.texture_reads += reads_texture(at->opcode);
        counts.float_operations += work.components;
        if (work.bits == 16 || (work.bits == 32 && relaxed[at->result]))
            counts.half_operations += work.components;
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

#include "variants/spirv/foreign/precision.h"

static bool is_relaxation(const tw_instruction *at) {
    return at->opcode == SpvOpDecorate && at->words[2] == SpvDecorationRelaxedPrecision;
}

// Constants and conditions suit either precision.
static bool has_precision(const tw_spirv *module, uint32_t id) {
    const tw_instruction *at = tw_spirv_definition(module, id);
    const tw_instruction *type = at ? tw_spirv_definition(module, at->type) : NULL;
    if (type && type->opcode == SpvOpTypeVector)
        type = tw_spirv_definition(module, type->words[2]);
    return type && type->opcode != SpvOpTypeBool &&
           (at->opcode < SpvOpConstantTrue || at->opcode > SpvOpConstantNull);
}

static bool reaches_relaxed_member(const tw_spirv *module, const tw_instruction *chain) {
    const tw_instruction *type =
        tw_spirv_pointee(module, tw_spirv_definition(module, chain->words[3]));
    for (uint32_t i = 4, index = 0; i < chain->count; i++) {
        const bool is_struct =
            type->opcode == SpvOpTypeStruct && tw_spirv_evaluate(module, chain->words[i], &index);
        if (is_struct &&
            tw_spirv_member_decoration(module, type->result, index, SpvDecorationRelaxedPrecision))
            return true;
        type = tw_spirv_definition(module, type->words[2 + (is_struct ? index : 0)]);
    }
    return false;
}

// A variable has the precision of the place where it is first named. For one that is only ever
// read, that is inside an expression.
static bool stays_relaxed(const tw_spirv *module, const tw_instruction *at, const bool *relaxed) {
    switch (at->opcode) {
    case SpvOpVariable:
        return at->words[3] != SpvStorageClassUniformConstant &&
               at->words[3] != SpvStorageClassUniform;
    case SpvOpFunction:
    case SpvOpFunctionParameter:
        return true;
    case SpvOpFunctionCall:
    case SpvOpLoad:
        return relaxed[at->words[3]];
    default:
        break;
    }
    bool any = false;
    for (uint32_t i = 3; i < at->count; i++) {
        if (!at->is_id[i] || !has_precision(module, at->words[i]))
            continue;
        if (!relaxed[at->words[i]])
            return false;
        any = true;
    }
    return any;
}

tw_words tw_follow_hlsl_precision(tw_arena *arena, const tw_spirv *module) {
    bool *relaxed = TW_NEW(arena, bool, module->bound);
    tw_words out = {0};
    TW_EACH (const tw_instruction, at, module->instructions) {
        if (is_relaxation(at))
            relaxed[at->words[1]] = true;
        else if (at->opcode == SpvOpAccessChain)
            relaxed[at->result] = relaxed[at->words[3]] || reaches_relaxed_member(module, at);
        else if (relaxed[at->result])
            relaxed[at->result] = stays_relaxed(module, at, relaxed);
    }
    tw_words_append(arena, &out, module->header, TW_SPIRV_HEADER_WORDS);
    TW_EACH (const tw_instruction, at, module->instructions)
        if (!is_relaxation(at) || relaxed[at->words[1]])
            tw_words_append(arena, &out, at->words, at->count);
    return out;
}

#include "variants/spirv/samples.h"

#include <GLSL.std.450.h>
#include <string.h>

static bool is_about_pixel(SpvBuiltIn builtin) {
    switch (builtin) {
    case SpvBuiltInFragCoord:
    case SpvBuiltInFrontFacing:
    case SpvBuiltInPrimitiveId:
    case SpvBuiltInLayer:
    case SpvBuiltInViewIndex:
    case SpvBuiltInFragDepth:
    case SpvBuiltInHelperInvocation:
    case SpvBuiltInWorkgroupSize:
        return true;
    default:
        return false;
    }
}

static bool decoration_sees_samples(const uint32_t *words) {
    return words[0] == SpvDecorationSample || words[0] == SpvDecorationCentroid ||
           (words[0] == SpvDecorationBuiltIn && !is_about_pixel((SpvBuiltIn)words[1]));
}

// Which pixels make up a subgroup depends on the sample count.
static bool capability_sees_samples(SpvCapability capability) {
    return capability == SpvCapabilitySampleRateShading ||
           capability == SpvCapabilityInterpolationFunction ||
           (capability >= SpvCapabilityGroupNonUniform &&
            capability <= SpvCapabilityGroupNonUniformQuad) ||
           capability == SpvCapabilitySubgroupBallotKHR ||
           capability == SpvCapabilitySubgroupVoteKHR;
}

static bool is_own_memory(const tw_spirv *module, uint32_t pointer) {
    const uint32_t storage =
        tw_spirv_definition(module, tw_spirv_definition(module, pointer)->type)->words[2];
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
           storage == SpvStorageClassOutput;
}

static bool instruction_sees_samples(const tw_spirv *module, const tw_instruction *at) {
    switch (at->opcode) {
    case SpvOpCapability:
        return capability_sees_samples((SpvCapability)at->words[1]);
    case SpvOpDecorate:
        return decoration_sees_samples(&at->words[2]);
    case SpvOpMemberDecorate:
        return decoration_sees_samples(&at->words[3]);
    case SpvOpStore:
    case SpvOpCopyMemory:
        return !is_own_memory(module, at->words[1]);
    default:
        return at->opcode == SpvOpImageWrite || tw_spirv_is_atomic(at->opcode);
    }
}

bool tw_sees_samples(const tw_spirv *module) {
    bool is_fragment = false, sees = false;
    TW_EACH (const tw_instruction, at, module->instructions) {
        is_fragment |= at->opcode == SpvOpEntryPoint && at->words[1] == SpvExecutionModelFragment;
        sees = sees || instruction_sees_samples(module, at);
    }
    return is_fragment && sees;
}

static bool is_operation_on_samples(const tw_instruction *at) {
    if (at->opcode == SpvOpExtInst)
        return at->words[4] >= GLSLstd450InterpolateAtCentroid &&
               at->words[4] <= GLSLstd450InterpolateAtOffset;
    return at->opcode >= SpvOpGroupNonUniformElect && at->opcode <= SpvOpGroupNonUniformQuadSwap;
}

static bool uses_samples(const tw_spirv *module, const tw_instruction *at, const bool *marked) {
    bool uses = instruction_sees_samples(module, at) || is_operation_on_samples(at);
    for (uint32_t k = 1; k < at->count; k++)
        uses |= at->is_id[k] && marked[at->words[k]];
    return uses;
}

tw_code_place tw_where_sees_samples(tw_arena *arena, const tw_spirv *module) {
    bool *marked = TW_NEW(arena, bool, module->bound);
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpDecorate)
            marked[at->words[1]] |= instruction_sees_samples(module, at);
        if (i < module->first_function || !uses_samples(module, at, marked))
            continue;
        const tw_code_place place = tw_line_of(module, at);
        if (place.file)
            return (tw_code_place){tw_copy(arena, place.file, strlen(place.file)), place.line};
    }
    return (tw_code_place){0};
}

#include "variants/spirv/fuse/survey.h"

#include <string.h>

#define SPIRV_1_3 0x10300u
#define LONGEST 1000000u

static const uint32_t capabilities[] = {SpvCapabilityMatrix,
                                        SpvCapabilityShader,
                                        SpvCapabilityFloat16,
                                        SpvCapabilityFloat64,
                                        SpvCapabilityInt8,
                                        SpvCapabilityInt16,
                                        SpvCapabilityInt64,
                                        SpvCapabilityImageGatherExtended,
                                        SpvCapabilityImageQuery,
                                        SpvCapabilityDerivativeControl,
                                        SpvCapabilityMultiView,
                                        SpvCapabilitySampled1D,
                                        SpvCapabilitySampledBuffer,
                                        SpvCapabilitySampledCubeArray,
                                        SpvCapabilityMinLod,
                                        SpvCapabilityStorageImageExtendedFormats,
                                        SpvCapabilityStorageImageReadWithoutFormat,
                                        SpvCapabilityStorageImageWriteWithoutFormat,
                                        SpvCapabilityStorageBuffer16BitAccess,
                                        SpvCapabilityUniformAndStorageBuffer16BitAccess,
                                        SpvCapabilityStoragePushConstant16,
                                        SpvCapabilityStorageBuffer8BitAccess,
                                        SpvCapabilityUniformBufferArrayDynamicIndexing,
                                        SpvCapabilitySampledImageArrayDynamicIndexing};
static const uint32_t modes[] = {SpvExecutionModeOriginUpperLeft, SpvExecutionModeDepthReplacing,
                                 SpvExecutionModeDepthGreater,    SpvExecutionModeDepthLess,
                                 SpvExecutionModeDepthUnchanged,  SpvExecutionModeLocalSize};
static const uint32_t builtins[] = {SpvBuiltInFragCoord, SpvBuiltInViewIndex, SpvBuiltInFragDepth,
                                    SpvBuiltInGlobalInvocationId, SpvBuiltInWorkgroupSize};

static bool is_among(uint32_t wanted, const uint32_t *list, size_t count) {
    while (count && list[count - 1] != wanted)
        count--;
    return count;
}

static bool allows_decoration(const tw_spirv *module, const tw_instruction *at) {
    switch (at->words[2]) {
    case SpvDecorationBuiltIn:
        return is_among(at->words[3], builtins, TW_COUNT(builtins));
    case SpvDecorationFlat:
        return tw_spirv_decoration(module, at->words[1], SpvDecorationBuiltIn);
    default:
        return at->words[2] != SpvDecorationIndex;
    }
}

static bool allows(const tw_spirv *module, const tw_instruction *at) {
    switch (at->opcode) {
    case SpvOpCapability:
        return is_among(at->words[1], capabilities, TW_COUNT(capabilities));
    case SpvOpExtInstImport:
        return !strcmp((const char *)&at->words[2], "GLSL.std.450");
    case SpvOpExecutionMode:
        return is_among(at->words[2], modes, TW_COUNT(modes));
    case SpvOpDecorate:
        return allows_decoration(module, at);
    case SpvOpVariable:
        return at->words[3] == SpvStorageClassInput
                   ? tw_spirv_pointee(module, at)->opcode <= SpvOpTypeVector
                   : at->words[3] != SpvStorageClassWorkgroup;
    case SpvOpMemberDecorate:
        return at->words[3] != SpvDecorationBuiltIn;
    default:
        return true;
    }
}

bool tw_can_fuse_module(const tw_spirv *module) {
    bool allowed = module->is_known && module->header[TW_SPIRV_VERSION_WORD] <= SPIRV_1_3;
    for (uint32_t i = 0; allowed && i < module->first_function; i++)
        allowed = allows(module, &module->instructions.items[i]);
    return allowed;
}

// `lengths` is by id, and 0 until the function is met.
static uint32_t length_of(const tw_spirv *module, uint32_t function, uint32_t *lengths) {
    if (lengths[function])
        return lengths[function];
    lengths[function] = LONGEST; // for one that calls itself
    const tw_instruction *end = module->instructions.items + module->instructions.count;
    uint32_t length = 1;
    for (const tw_instruction *at = tw_spirv_definition(module, function);
         at && at < end && at->opcode != SpvOpFunctionEnd && length < LONGEST; at++)
        length += at->opcode == SpvOpFunctionCall ? length_of(module, at->words[3], lengths)
                                                  : !tw_spirv_is_debug(at->opcode);
    return lengths[function] = length < LONGEST ? length : LONGEST;
}

uint32_t tw_inlined_length(tw_arena *arena, tw_words words) {
    tw_spirv module;
    if (!tw_spirv_parse(arena, words, &module))
        return LONGEST;
    for (uint32_t i = 0; i < module.first_function; i++)
        if (module.instructions.items[i].opcode == SpvOpEntryPoint)
            return length_of(&module, module.instructions.items[i].words[2],
                             TW_NEW(arena, uint32_t, module.bound));
    return LONGEST;
}

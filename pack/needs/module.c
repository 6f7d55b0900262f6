// What one module needs: by what it declares, and by what its instructions do. The second kind is
// from the Vulkan specification's "Runtime SPIR-V Validation".
#include "pack/needs/needs.h"
#include "variants/spirv/varying_types.h"

#include <string.h>

// Later than the oldest SPIR-V headers that we build with.
#define OP_GROUP_ROTATE 4431

typedef struct survey {
    tw_arena *arena;
    const tw_spirv *module;
    tw_module_needs found;
} survey;

static void need(survey *s, const char *name) {
    tw_add_need(s->arena, &s->found.needs, name);
}

static const tw_instruction *definition(const survey *s, uint32_t id) {
    return tw_spirv_definition(s->module, id);
}

static bool is_constant(const survey *s, uint32_t id) {
    SpvOp opcode = definition(s, id)->opcode;
    return opcode >= SpvOpConstantTrue && opcode <= SpvOpSpecConstantOp;
}

static bool is_array(const tw_instruction *type) {
    return type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray;
}

// Each kind of memory has a feature of its own, and for floats so has each kind of operation.
static void note_atomic(survey *s, const tw_instruction *at) {
    const tw_instruction *pointer =
        definition(s, at->words[at->opcode == SpvOpAtomicStore ? 1 : 3]);
    const tw_instruction *pointer_type = definition(s, pointer->type);
    if (pointer_type->opcode != SpvOpTypePointer)
        return;
    const tw_instruction *type = definition(s, pointer_type->words[3]);
    SpvStorageClass storage = (SpvStorageClass)pointer_type->words[2];
    const char *memory = storage == SpvStorageClassWorkgroup ? "Shared"
                         : storage == SpvStorageClassImage   ? "Image"
                                                             : "Buffer";
    const char *operation = at->opcode == SpvOpAtomicFAddEXT ? "AtomicAdd"
                            : at->opcode > SpvOpAtomicXor    ? "AtomicMinMax"
                                                             : "Atomics";
    if (type->opcode == SpvOpTypeInt && type->words[2] == 64)
        need(s, tw_format(s->arena, "shader%sInt64Atomics", memory));
    if (type->opcode == SpvOpTypeFloat)
        need(s, tw_format(s->arena, "shader%sFloat%u%s", memory, type->words[2], operation));
}

static void note_group_operation(survey *s, const tw_instruction *at) {
    for (uint32_t i = 2; i < at->count; i++) {
        const tw_instruction *type =
            at->is_id[i] ? definition(s, definition(s, at->words[i])->type) : NULL;
        if (type && type->opcode == SpvOpTypeVector)
            type = definition(s, type->words[2]);
        if (type && ((type->opcode == SpvOpTypeInt && type->words[2] != 32) ||
                     (type->opcode == SpvOpTypeFloat && type->words[2] == 16)))
            need(s, "shaderSubgroupExtendedTypes");
    }
    if ((at->opcode == SpvOpGroupNonUniformBroadcast ||
         at->opcode == SpvOpGroupNonUniformQuadBroadcast) &&
        !is_constant(s, at->words[5]))
        need(s, "subgroupBroadcastDynamicId");
    if ((uint32_t)at->opcode == OP_GROUP_ROTATE && at->count > 6)
        need(s, "shaderSubgroupRotateClustered");
}

// The kind of descriptor, as the features' names have it; NULL for one without such a feature.
static const char *descriptor_kind(const survey *s, SpvStorageClass storage,
                                   const tw_instruction *type) {
    if (storage == SpvStorageClassStorageBuffer)
        return "StorageBuffer";
    if (storage == SpvStorageClassUniform)
        return tw_spirv_decoration(s->module, type->result, SpvDecorationBufferBlock)
                   ? "StorageBuffer"
                   : "UniformBuffer";
    if (type->opcode == SpvOpTypeSampledImage)
        type = definition(s, type->words[2]);
    if (type->opcode != SpvOpTypeImage)
        return type->opcode == SpvOpTypeSampler ? "SampledImage" : NULL;
    bool stored = type->words[7] == 2;
    if (type->words[3] == SpvDimSubpassData)
        return "InputAttachment";
    if (type->words[3] == SpvDimBuffer)
        return stored ? "StorageTexelBuffer" : "UniformTexelBuffer";
    return stored ? "StorageImage" : "SampledImage";
}

// glslang declares no capability for indexing an array of descriptors by a variable.
static void note_access_chain(survey *s, const tw_instruction *at) {
    const tw_instruction *base = definition(s, at->words[3]);
    if (at->count < 5 || is_constant(s, at->words[4]) ||
        definition(s, base->type)->opcode != SpvOpTypePointer)
        return;
    SpvStorageClass storage = (SpvStorageClass)definition(s, base->type)->words[2];
    bool of_descriptors =
        storage == SpvStorageClassUniformConstant ||
        (base->opcode == SpvOpVariable &&
         (storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer));
    const tw_instruction *type = tw_spirv_pointee(s->module, base);
    if (!of_descriptors || !is_array(type))
        return;
    while (is_array(type))
        type = definition(s, type->words[2]);
    const char *kind = descriptor_kind(s, storage, type);
    if (kind)
        need(s, tw_format(s->arena, "shader%sArrayDynamicIndexing", kind));
}

static bool is_atomic(SpvOp opcode) {
    return (opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicXor) ||
           opcode == SpvOpAtomicFAddEXT || opcode == SpvOpAtomicFMinEXT ||
           opcode == SpvOpAtomicFMaxEXT;
}

static bool is_group_operation(SpvOp opcode) {
    return (opcode >= SpvOpGroupNonUniformElect && opcode <= SpvOpGroupNonUniformQuadSwap) ||
           (uint32_t)opcode == OP_GROUP_ROTATE;
}

static void note_mode(tw_module_needs *found, const tw_instruction *at) {
    const SpvExecutionMode mode = (SpvExecutionMode)at->words[2];
    found->makes_isolines |= mode == SpvExecutionModeIsolines;
    found->makes_points |= mode == SpvExecutionModePointMode;
    if (mode == SpvExecutionModeOutputVertices)
        found->output_vertices = at->words[3];
    else if (mode == SpvExecutionModeOutputPrimitivesEXT)
        found->output_primitives = at->words[3];
    else if (mode == SpvExecutionModeInvocations)
        found->invocations = at->words[3];
    else if (mode == SpvExecutionModeLocalSize)
        memcpy(found->local_size, at->words + 3, sizeof found->local_size);
}

static void note_instruction(survey *s, const tw_instruction *at) {
    SpvOp opcode = at->opcode;
    if (is_atomic(opcode))
        note_atomic(s, at);
    else if (is_group_operation(opcode))
        note_group_operation(s, at);
    else if (opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain)
        note_access_chain(s, at);
    else if (opcode == SpvOpExecutionMode)
        note_mode(&s->found, at);
    else if (opcode == SpvOpReadClockKHR)
        need(s, definition(s, at->words[3])->words[3] == SpvScopeDevice ? "shaderDeviceClock"
                                                                        : "shaderSubgroupClock");
    else if (opcode == SpvOpVariable && at->words[3] == SpvStorageClassWorkgroup && at->count > 4)
        need(s, "shaderZeroInitializeWorkgroupMemory");
    else if (opcode == SpvOpDecorate && at->words[2] == SpvDecorationBuiltIn &&
             at->words[3] == SpvBuiltInPrimitiveShadingRateKHR)
        need(s, "primitiveFragmentShadingRate");
    else if (opcode == SpvOpMemberDecorate && at->words[3] == SpvDecorationBuiltIn &&
             at->words[4] == SpvBuiltInPrimitiveShadingRateKHR &&
             tw_spirv_model(s->module) == SpvExecutionModelMeshEXT)
        need(s, "primitiveFragmentShadingRate primitiveFragmentShadingRateMeshShader");
}

static void note_declared(survey *s, const tw_spirv_need *row, const char *name) {
    if (row && row->need)
        need(s, row->need);
    else if (!s->found.refused)
        s->found.refused = name;
}

static const struct {
    uint32_t capability;
    VkSubgroupFeatureFlagBits feature;
} subgroup_capabilities[] = {
    {SpvCapabilityGroupNonUniform, VK_SUBGROUP_FEATURE_BASIC_BIT},
    {SpvCapabilityGroupNonUniformVote, VK_SUBGROUP_FEATURE_VOTE_BIT},
    {SpvCapabilityGroupNonUniformArithmetic, VK_SUBGROUP_FEATURE_ARITHMETIC_BIT},
    {SpvCapabilityGroupNonUniformBallot, VK_SUBGROUP_FEATURE_BALLOT_BIT},
    {SpvCapabilityGroupNonUniformShuffle, VK_SUBGROUP_FEATURE_SHUFFLE_BIT},
    {SpvCapabilityGroupNonUniformShuffleRelative, VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT},
    {SpvCapabilityGroupNonUniformClustered, VK_SUBGROUP_FEATURE_CLUSTERED_BIT},
    {SpvCapabilityGroupNonUniformQuad, VK_SUBGROUP_FEATURE_QUAD_BIT},
    {SpvCapabilityGroupNonUniformPartitionedNV, VK_SUBGROUP_FEATURE_PARTITIONED_BIT_NV},
};

static void note_capability(survey *s, uint32_t number) {
    const tw_spirv_need *row = tw_find_capability(number);
    note_declared(s, row,
                  row ? tw_format(s->arena, "the SPIR-V capability %s", row->name)
                      : tw_format(s->arena, "SPIR-V capability %u", number));
    for (size_t i = 0; i < TW_COUNT(subgroup_capabilities); i++)
        if (number == subgroup_capabilities[i].capability)
            s->found.subgroup_operations |= subgroup_capabilities[i].feature;
    s->found.interpolates |= number == SpvCapabilityInterpolationFunction;
}

static void widen_span(const survey *s, const uint32_t *location, uint32_t type, uint32_t *span) {
    uint32_t end = location ? *location + tw_spirv_locations(s->module, type) : 0;
    if (end > *span)
        *span = end;
}

static uint32_t span_locations(const survey *s, SpvStorageClass storage) {
    const tw_spirv *module = s->module;
    uint32_t span = 0;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const tw_instruction *variable = definition(s, module->globals.items[i]);
        if (variable->words[3] != storage)
            continue;
        const tw_instruction *type = tw_varying_type(module, variable);
        widen_span(s, tw_spirv_decoration(module, variable->result, SpvDecorationLocation),
                   type->result, &span);
        for (uint32_t word = 2; type->opcode == SpvOpTypeStruct && word < type->count; word++)
            widen_span(
                s,
                tw_spirv_member_decoration(module, type->result, word - 2, SpvDecorationLocation),
                type->words[word], &span);
    }
    return span;
}

// Capabilities come last, since where they have a choice the rest has made it.
static void survey_module(survey *s) {
    const tw_spirv *module = s->module;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        const char *name = (const char *)(at->words + 1);
        if (at->opcode == SpvOpExtension)
            note_declared(s, tw_find_spirv_extension(name), name);
        else
            note_instruction(s, at);
    }
    tw_add_layout_needs(s->arena, module, &s->found.needs);
    for (const tw_instruction *at = module->instructions.items; at->opcode == SpvOpCapability; at++)
        note_capability(s, at->words[1]);
    s->found.input_span = span_locations(s, SpvStorageClassInput);
    s->found.output_span = span_locations(s, SpvStorageClassOutput);
}

static bool has_descriptor_array(const tw_spirv *module) {
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const tw_instruction *variable = tw_spirv_definition(module, module->globals.items[i]);
        if (tw_spirv_definition(module, variable->type)->opcode == SpvOpTypePointer &&
            is_array(tw_spirv_pointee(module, variable)) &&
            tw_spirv_decoration(module, variable->result, SpvDecorationBinding))
            return true;
    }
    return false;
}

// Most modules' functions need nothing, and parsing them all would double the time of a build from
// the cache. So they are left out where a glance shows that.
static bool parse_what_matters(tw_arena *arena, const tw_module *module, tw_spirv *parsed) {
    tw_words whole = {(uint32_t *)tw_module_words(arena, module), module->word_count},
             declarations = whole;
    for (uint32_t at = TW_SPIRV_HEADER_WORDS; at < whole.count; at += whole.items[at] >> 16) {
        SpvOp opcode = (SpvOp)(whole.items[at] & SpvOpCodeMask);
        if (is_atomic(opcode) || is_group_operation(opcode) || opcode == SpvOpReadClockKHR)
            return tw_spirv_parse(arena, whole, parsed);
        if (opcode == SpvOpFunction && at < declarations.count)
            declarations.count = at;
    }
    return tw_spirv_parse(arena, declarations, parsed) &&
           (!has_descriptor_array(parsed) || tw_spirv_parse(arena, whole, parsed));
}

tw_module_needs tw_find_module_needs(tw_arena *arena, const tw_module *module) {
    tw_arena scratch = {0};
    tw_spirv parsed;
    survey s = {&scratch, &parsed};
    if (parse_what_matters(&scratch, module, &parsed))
        survey_module(&s);
    else
        s.found.refused = "instructions that SPIRV-Tools doesn't know";

    tw_module_needs kept = s.found;
    kept.needs = (tw_strings){0};
    for (uint32_t i = 0; i < s.found.needs.count; i++)
        tw_add_need(arena, &kept.needs, s.found.needs.items[i]);
    if (kept.refused)
        kept.refused = tw_copy(arena, kept.refused, strlen(kept.refused));
    tw_arena_free(&scratch);
    return kept;
}

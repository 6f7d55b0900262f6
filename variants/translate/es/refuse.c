// What is used counts, and not the capabilities: those outlive the code that needed them.
#include "variants/translate/es/es.h"

#define LEAVE_OUT "leave it out with a keyword"

typedef struct lack {
    uint32_t first, last;
    const char *what, *cure;
} lack;

static const lack opcodes[] = {
    {SpvOpTypeForwardPointer, SpvOpTypeForwardPointer, "buffer references",
     "index a storage buffer"},
    {SpvOpConvertPtrToU, SpvOpConvertUToPtr, "buffer references", "index a storage buffer"},
    {SpvOpDPdxFine, SpvOpFwidthFine, "fine derivatives", "use dFdx, dFdy or fwidth"},
    {SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseTexelsResident, "sparse residency"},
    {SpvOpImageSparseRead, SpvOpImageSparseRead, "sparse residency"},
    {SpvOpGroupNonUniformBroadcast, SpvOpGroupNonUniformBroadcast, "subgroupBroadcast"},
    {SpvOpGroupNonUniformShuffle, SpvOpGroupNonUniformShuffleDown, "subgroup shuffles"},
    {SpvOpGroupNonUniformQuadBroadcast, SpvOpGroupNonUniformQuadSwap, "quad operations"},
    {SpvOpTypeRayQueryKHR, SpvOpTypeRayQueryKHR, "ray queries"},
    {SpvOpTypeAccelerationStructureKHR, SpvOpTypeAccelerationStructureKHR, "ray queries"},
    {SpvOpBeginInvocationInterlockEXT, SpvOpEndInvocationInterlockEXT, "fragment interlock"},
    {SpvOpIsHelperInvocationEXT, SpvOpIsHelperInvocationEXT, "helperInvocationEXT",
     "use gl_HelperInvocation"},
    {SpvOpReadClockKHR, SpvOpReadClockKHR, "shader clock"},
    {SpvOpAtomicFAddEXT, SpvOpAtomicFAddEXT, "float atomics", "use integers"},
    {SpvOpAtomicFMinEXT, SpvOpAtomicFMaxEXT, "float atomics", "use integers"},
};

static const lack builtins[] = {
    {SpvBuiltInBaryCoordKHR, SpvBuiltInBaryCoordNoPerspKHR, "barycentric coordinates",
     "pass them from the vertex stage as a varying"},
    {SpvBuiltInNumSubgroups, SpvBuiltInSubgroupId, "gl_NumSubgroups or gl_SubgroupID"},
    {SpvBuiltInFragStencilRefEXT, SpvBuiltInFragStencilRefEXT, "stencil export"},
    {SpvBuiltInFullyCoveredEXT, SpvBuiltInFullyCoveredEXT, "gl_FragFullyCoveredNV"},
};

static void refuse(tw_translator *translate, const char *what, const char *cure) {
    tw_refuse(translate, cure ? cure : LEAVE_OUT, "OpenGL ES has no %s", what);
}

static void look_up(tw_translator *translate, const lack *table, size_t count, uint32_t value) {
    for (size_t i = 0; i < count; i++)
        if (value >= table[i].first && value <= table[i].last)
            refuse(translate, table[i].what, table[i].cure);
}

static void check_decoration(tw_translator *translate, const tw_instruction *at) {
    if (at->words[2] == SpvDecorationPerVertexKHR)
        refuse(translate, "per-vertex inputs, which come with barycentric coordinates", NULL);
    if (at->words[2] != SpvDecorationBuiltIn)
        return;
    look_up(translate, builtins, TW_COUNT(builtins), at->words[3]);
    if (translate->model == SpvExecutionModelVertex &&
        (at->words[3] == SpvBuiltInLayer || at->words[3] == SpvBuiltInViewportIndex))
        refuse(translate, "gl_Layer or gl_ViewportIndex in a vertex stage",
               "draw each by itself, or use multiview");
}

static void check_variable(tw_translator *translate, const tw_instruction *variable) {
    const tw_spirv *module = &translate->module;
    const tw_instruction *type = tw_held_type(module, variable);
    const char *name = tw_given_name(module, variable->result, TW_NONE);
    if (!tw_held_count(module, variable))
        tw_refuse(translate, "give it a length",
                  "OpenGL ES has no arrays of resources without a length, such as '%s'", name);
    if (tw_is_storage_image(type) && type->words[6])
        tw_refuse(translate, "fetch from it as a texture",
                  "OpenGL ES has no multisampled storage images, such as '%s'", name);
    if (variable->words[3] == SpvStorageClassWorkgroup &&
        tw_spirv_decoration(module, type->result, SpvDecorationBlock))
        refuse(translate, "blocks of shared memory", "declare plain shared variables");
    if (variable->words[3] == SpvStorageClassWorkgroup && variable->count > 4)
        refuse(translate, "initial values for shared memory", "clear it in code");
}

static void check(tw_translator *translate, const tw_instruction *at) {
    look_up(translate, opcodes, TW_COUNT(opcodes), at->opcode);
    if (at->opcode == SpvOpTypePointer && at->words[2] == SpvStorageClassPhysicalStorageBuffer)
        look_up(translate, opcodes, TW_COUNT(opcodes), SpvOpTypeForwardPointer);
    else if (at->opcode == SpvOpCapability && at->words[1] == SpvCapabilityMinLod)
        refuse(translate, "textureClampARB", "use textureLod");
    else if (at->opcode == SpvOpDecorate)
        check_decoration(translate, at);
    else if (at->opcode == SpvOpVariable)
        check_variable(translate, at);
}

// SPIRV-Cross refuses these for being there.
static bool is_spent(const tw_instruction *at) {
    return at->opcode == SpvOpCapability && (at->words[1] == SpvCapabilityRuntimeDescriptorArray ||
                                             at->words[1] == SpvCapabilityShaderNonUniform ||
                                             at->words[1] == SpvCapabilityRayQueryKHR);
}

void tw_refuse_for_es(tw_translator *translate) {
    tw_editor edit = tw_begin_edits(translate->arena, &translate->module);
    TW_EACH_INSTRUCTION (at, edit.module) {
        check(translate, at);
        if (is_spent(at))
            tw_remove(&edit, at);
        if (at->opcode == SpvOpMemoryModel) {
            tw_replace(&edit, at);
            tw_put_copy(&edit, at)[1] = SpvAddressingModelLogical;
        }
    }
    // Last, since what is refused above brings these with it.
    TW_EACH_INSTRUCTION (at, edit.module)
        if ((at->opcode == SpvOpTypeFloat || at->opcode == SpvOpTypeInt) && at->words[2] == 64)
            refuse(translate, at->opcode == SpvOpTypeInt ? "64-bit integers" : "doubles",
                   "use 32-bit types");
    tw_end_edits(&edit);
}

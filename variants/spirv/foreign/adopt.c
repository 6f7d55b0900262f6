#include "variants/spirv/foreign/adopt.h"

#include "support/text.h"
#include "variants/spirv/foreign/miscompiled.h"
#include "variants/spirv/foreign/precision.h"
#include "variants/spirv/foreign/repair.h"
#include "variants/spirv/foreign/semantics.h"
#include "variants/spirv/foreign/unwrap.h"
#include "variants/spirv/messages.h"
#include "variants/spirv/optimise/optimise.h"
#include "variants/spirv/validate.h"

#include <string.h>

#define LEAST_VERSION 0x10300u // Vulkan 1.1's, which has all that our rewrites use

typedef struct adopter {
    tw_arena *arena;
    const tw_spirv *module;
    const tw_instruction *entry; // its OpEntryPoint
    const tw_semantic *semantics;
    bool *is_gone; // by id
    tw_words out;
} adopter;

static const char *text_at(const tw_instruction *at, uint32_t word) {
    return (const char *)&at->words[word];
}

static VkShaderStageFlags stage_of(const tw_instruction *entry) {
    const uint32_t model = entry->words[1];
    if (model <= SpvExecutionModelGLCompute)
        return 1u << model;
    if (model >= SpvExecutionModelRayGenerationKHR && model <= SpvExecutionModelCallableKHR)
        return (VkShaderStageFlags[]){
            VK_SHADER_STAGE_RAYGEN_BIT_KHR,  VK_SHADER_STAGE_INTERSECTION_BIT_KHR,
            VK_SHADER_STAGE_ANY_HIT_BIT_KHR, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR,
            VK_SHADER_STAGE_MISS_BIT_KHR,    VK_SHADER_STAGE_CALLABLE_BIT_KHR}
            [model - SpvExecutionModelRayGenerationKHR];
    return model == SpvExecutionModelTaskEXT   ? VK_SHADER_STAGE_TASK_BIT_EXT
           : model == SpvExecutionModelMeshEXT ? VK_SHADER_STAGE_MESH_BIT_EXT
                                               : 0;
}

// Where the description names none, a stage's only entry point serves, whatever it is called.
static const tw_failure *choose_entry(adopter *a, const tw_foreign_module *foreign) {
    const char *wanted = foreign->entry ? foreign->entry : "main";
    const tw_instruction *only = NULL;
    tw_text others = {a->arena};
    uint32_t count = 0;
    TW_EACH (const tw_instruction, at, a->module->instructions) {
        if (at->opcode != SpvOpEntryPoint || stage_of(at) != tw_stages[foreign->stage].shader_bit)
            continue;
        only = at;
        a->entry = strcmp(text_at(at, 3), wanted) != 0 ? a->entry : at;
        tw_append(&others, "%s'%s'", count++ ? ", " : "it has ", text_at(at, 3));
    }
    a->entry = !a->entry && !foreign->entry && count == 1 ? only : a->entry;
    return a->entry ? NULL
                    : tw_fail(a->arena, (tw_location){0}, others.data, TW_MESSAGE_NO_ENTRY_POINT,
                              tw_stages[foreign->stage].key, wanted);
}

static void drop_uncalled_functions(const adopter *a) {
    const tw_spirv *module = a->module;
    tw_indices waiting = {0};
    for (uint32_t i = module->first_function; i < module->instructions.count; i++)
        a->is_gone[module->instructions.items[i].result] = true;
    *TW_PUSH(a->arena, &waiting) = a->entry->words[2];
    while (waiting.count) {
        const uint32_t id = waiting.items[--waiting.count];
        const tw_instruction *at = a->is_gone[id] ? tw_spirv_definition(module, id) : NULL;
        for (; at && at->opcode != SpvOpFunctionEnd; at++) {
            a->is_gone[at->result] = false;
            if (at->opcode == SpvOpFunctionCall)
                *TW_PUSH(a->arena, &waiting) = at->words[3];
        }
    }
    a->is_gone[0] = false;
}

// Other entry points' varyings, and debug information that we could not keep true.
static void drop_declarations(const adopter *a) {
    TW_EACH (const tw_instruction, at, a->module->instructions) {
        if (at->opcode == SpvOpVariable)
            a->is_gone[at->result] |=
                at->words[3] == SpvStorageClassInput || at->words[3] == SpvStorageClassOutput;
        else if (at->opcode == SpvOpExtInstImport)
            a->is_gone[at->result] = strstr(text_at(at, 2), "DebugInfo") != NULL;
        else if (at->opcode == SpvOpExtInst)
            a->is_gone[at->result] |= a->is_gone[at->words[3]];
    }
    for (uint32_t i = 4; i < a->entry->count; i++)
        if (a->entry->is_id[i])
            a->is_gone[a->entry->words[i]] = false;
}

static bool is_for_other_tools(const tw_instruction *at) {
    if (at->opcode == SpvOpExtension)
        return !strncmp(text_at(at, 1), "SPV_GOOGLE_", strlen("SPV_GOOGLE_"));
    return at->opcode == SpvOpDecorateString || at->opcode == SpvOpMemberDecorateString ||
           (at->opcode == SpvOpDecorateId && at->words[2] == SpvDecorationCounterBuffer);
}

static bool is_kept(const adopter *a, const tw_instruction *at) {
    if (at->opcode == SpvOpExecutionMode || at->opcode == SpvOpExecutionModeId)
        return at->words[1] == a->entry->words[2];
    if (is_for_other_tools(at) || (at->opcode == SpvOpName && a->semantics[at->words[1]].name))
        return false;
    return !a->is_gone[tw_spirv_is_annotation(at->opcode) ? at->words[1] : at->result];
}

// `words` end before the text.
static void put_with_text(adopter *a, const uint32_t *words, uint32_t count, const char *text) {
    const uint32_t length = (uint32_t)strlen(text) / 4 + 1;
    *tw_words_append(a->arena, &a->out, words, count) =
        tw_spirv_first_word((SpvOp)(words[0] & SpvOpCodeMask), count + length);
    strncpy((char *)tw_words_extend(a->arena, &a->out, length), text, length * sizeof(uint32_t));
}

static void put_entry_point(adopter *a) {
    const uint32_t start = a->out.count;
    put_with_text(a, a->entry->words, 3, "main");
    for (uint32_t i = 4; i < a->entry->count; i++)
        if (a->entry->is_id[i])
            tw_words_append(a->arena, &a->out, &a->entry->words[i], 1);
    a->out.items[start] = tw_spirv_first_word(SpvOpEntryPoint, a->out.count - start);
}

static void put_semantics(adopter *a) {
    TW_EACH (const uint32_t, id, a->module->globals)
        if (a->semantics[*id].name && !a->is_gone[*id])
            put_with_text(a, (const uint32_t[]){SpvOpName, *id}, 2, a->semantics[*id].name);
}

static void write_module(adopter *a) {
    uint32_t *header = tw_words_append(a->arena, &a->out, a->module->header, TW_SPIRV_HEADER_WORDS);
    if (header[TW_SPIRV_VERSION_WORD] < LEAST_VERSION)
        header[TW_SPIRV_VERSION_WORD] = LEAST_VERSION;
    bool has_names = false, is_skipping = false;
    TW_EACH (const tw_instruction, at, a->module->instructions) {
        if (!has_names &&
            (tw_spirv_is_annotation(at->opcode) || at->opcode == SpvOpModuleProcessed)) {
            put_semantics(a);
            has_names = true;
        }
        is_skipping = at->opcode == SpvOpFunction ? a->is_gone[at->result] : is_skipping;
        if (at == a->entry)
            put_entry_point(a);
        if (is_skipping || at->opcode == SpvOpEntryPoint || !is_kept(a, at))
            continue;
        uint32_t *words = tw_words_append(a->arena, &a->out, at->words, at->count);
        const tw_semantic *semantic = at->opcode == SpvOpDecorate ? &a->semantics[words[1]] : NULL;
        if (semantic && semantic->name && semantic->location != TW_NONE &&
            words[2] == SpvDecorationLocation)
            words[3] = semantic->location;
    }
}

// What glslang makes of HLSL keeps resources in variables, which Vulkan forbids.
static const char *make_legal(tw_arena *arena, tw_words *words) {
    tw_spirv module;
    if (!tw_spirv_parse(arena, *words, &module))
        return "it cannot be parsed";
    if (!tw_optimise(arena, &module, (tw_optimise_options){TW_FLATTEN, true, true}, words) &&
        tw_spirv_parse(arena, *words, &module))
        *words = tw_repair_inlined_hlsl(arena, &module);
    return NULL;
}

static tw_adopted_module refuse(tw_arena *arena, const char *complaint) {
    return (tw_adopted_module){
        .failure = tw_fail(arena, (tw_location){0}, NULL, TW_MESSAGE_BAD_SPIRV, complaint)};
}

// It replaces `module`.
static const tw_failure *correct_glslang(tw_arena *arena, const tw_foreign_module *foreign,
                                         tw_spirv *module) {
    const char *fault = tw_find_miscompiled_hlsl(arena, module, foreign->stage);
    if (fault)
        return tw_fail(arena, (tw_location){0}, "write it another way, or give DXC with --compiler",
                       TW_MESSAGE_MISCOMPILED, fault);
    return tw_spirv_parse(arena, tw_follow_hlsl_precision(arena, module), module) &&
                   tw_spirv_parse(arena, tw_unwrap_blocks(arena, module), module) &&
                   tw_spirv_parse(arena, tw_repair_hlsl(arena, module, foreign), module)
               ? NULL
               : refuse(arena, "it cannot be parsed").failure;
}

tw_adopted_module tw_adopt_module(tw_arena *arena, tw_words words, const tw_foreign_module *foreign,
                                  tw_table *declarations) {
    tw_spirv module;
    const char *complaint = foreign->is_raw_hlsl ? NULL : tw_validate(arena, words);
    if (complaint || !tw_spirv_parse(arena, words, &module))
        return refuse(arena, complaint ? complaint : "it cannot be parsed");
    const tw_failure *failure =
        foreign->is_raw_hlsl ? correct_glslang(arena, foreign, &module) : NULL;
    if (failure)
        return (tw_adopted_module){.failure = failure};
    adopter a = {arena, &module, .is_gone = TW_NEW(arena, bool, module.bound)};
    tw_adopted_module result = {.failure = choose_entry(&a, foreign)};
    if (result.failure)
        return result;
    if (tw_vulkan_version_for(words) > foreign->vulkan_version)
        return (tw_adopted_module){
            .failure =
                tw_fail(arena, (tw_location){0}, "compile it for an earlier Vulkan",
                        TW_MESSAGE_SPIRV_TOO_NEW, words.items[TW_SPIRV_VERSION_WORD] >> 8 & 0xFF,
                        VK_API_VERSION_MINOR(foreign->vulkan_version))};
    a.semantics = tw_read_semantics(arena, &module, foreign, declarations);
    drop_uncalled_functions(&a);
    drop_declarations(&a);
    write_module(&a);
    TW_EACH (const uint32_t, id, module.globals)
        if (a.semantics[*id].name && a.semantics[*id].location == TW_NONE)
            *TW_PUSH(arena, &result.unplaced) = *id;
    result.words = a.out;
    complaint = foreign->is_raw_hlsl ? make_legal(arena, &result.words) : NULL;
    return complaint ? refuse(arena, complaint) : result;
}

#include "variants/translate/es/es.h"

#include "support/names.h"

#include <string.h>

typedef struct lowerer {
    tw_translator *translate;
    const tw_spirv *module;
    tw_editor edit;
    tw_names uniforms; // to their ids
    uint32_t demoted;  // a private variable, once there is one
} lowerer;

// What a texture cannot be asked comes from a uniform, with an element for each of an array's.
static uint32_t load_count(lowerer *lower, const tw_instruction *query, const char *what,
                           const char *unless) {
    tw_editor *edit = &lower->edit;
    const tw_instruction *texture = tw_root_variable(lower->module, query->words[3]);
    if (!texture) {
        tw_refuse(lower->translate, "pass the number as a uniform",
                  "OpenGL ES cannot ask a texture for its %s", what);
        return query->words[3];
    }
    const char *own = tw_given_name(lower->module, texture->result, TW_NONE);
    const char *name = tw_format(edit->arena, "%s_%s", own, what);
    uint32_t index = tw_first_index(lower->module, query->words[3]);
    uint32_t pointer = tw_names_find(&lower->uniforms, name), type = query->type;
    if (pointer == TW_NONE) {
        if (index)
            type = TW_TYPE(edit, SpvOpTypeArray, type,
                           tw_uint_constant(edit, tw_held_count(lower->module, texture)));
        pointer = tw_add_variable(edit, type, SpvStorageClassUniformConstant, name);
        tw_names_set(edit->arena, &lower->uniforms, name, pointer);
        *TW_PUSH(edit->arena, &lower->translate->needs) = tw_format(
            edit->arena, "the uniform '%s' set to the %s of '%s'%s", name, what, own, unless);
    }
    if (index)
        pointer =
            TW_VALUE(edit, SpvOpAccessChain,
                     TW_TYPE(edit, SpvOpTypePointer, SpvStorageClassUniformConstant, query->type),
                     pointer, index);
    return TW_VALUE(edit, SpvOpLoad, query->type, pointer);
}

static uint32_t count_all_levels(lowerer *lower, const tw_instruction *query) {
    tw_editor *edit = &lower->edit;
    const tw_instruction *image = tw_type_of(lower->module, query->words[3]);
    uint32_t axes = image->words[3] == SpvDim3D ? 3 : 2;
    uint32_t rows = axes + image->words[5], type = query->type;
    uint32_t size =
        TW_VALUE(edit, SpvOpImageQuerySizeLod, TW_TYPE(edit, SpvOpTypeVector, type, rows),
                 query->words[3], TW_CONSTANT(edit, SpvOpConstant, type, 0));
    uint32_t bits = TW_VALUE(edit, SpvOpCompositeExtract, type, size, 0);
    for (uint32_t i = 1; i < axes; i++)
        bits = TW_VALUE(edit, SpvOpBitwiseOr, type, bits,
                        TW_VALUE(edit, SpvOpCompositeExtract, type, size, i));
    return TW_VALUE(edit, SpvOpIAdd, type, tw_call_standard(edit, type, GLSLstd450FindSMsb, bits),
                    TW_CONSTANT(edit, SpvOpConstant, type, 1));
}

static uint32_t count_levels(lowerer *lower, const tw_instruction *query) {
    tw_editor *edit = &lower->edit;
    uint32_t stated = load_count(lower, query, "levels", ", unless it has them all");
    uint32_t is_stated = TW_VALUE(edit, SpvOpINotEqual, tw_bool_type(edit), stated,
                                  TW_CONSTANT(edit, SpvOpConstant, query->type, 0));
    return TW_VALUE(edit, SpvOpSelect, query->type, is_stated, stated,
                    count_all_levels(lower, query));
}

// SPIRV-Cross does not know the extension, so it writes a function whose body is then patched.
static void query_lod(lowerer *lower, const tw_instruction *query) {
    tw_editor *edit = &lower->edit;
    tw_indices arguments = {(uint32_t[]){query->words[3], query->words[4]}, 2};
    tw_indices parameters = {(uint32_t[]){tw_fresh_id(edit), tw_fresh_id(edit)}, 2};
    uint32_t function = tw_begin_function(edit, query->type, arguments, parameters);
    TW_EMIT(edit, SpvOpLabel, tw_fresh_id(edit));
    TW_EMIT(edit, SpvOpReturnValue,
            tw_find_or_declare(edit, TW_WORDS(SpvOpConstantNull, query->type, 0)));
    TW_EMIT(edit, SpvOpFunctionEnd);
    const char *name = tw_format(edit->arena, "tw_query_lod%u", lower->translate->patches.count);
    tw_set_name(edit, function, TW_NONE, name);
    tw_set_name(edit, parameters.items[0], TW_NONE, "tw_texture");
    tw_set_name(edit, parameters.items[1], TW_NONE, "tw_at");
    *TW_PUSH(edit->arena, &lower->translate->patches) =
        (tw_patch){name, "return", ';', "return textureQueryLOD(tw_texture, tw_at)"};
    tw_require_extension(lower->translate, "GL_EXT_texture_query_lod");
    tw_replace(edit, query);
    tw_put_call(edit, query->type, query->result, function, arguments);
}

static bool writes_memory(const tw_spirv *module, const tw_instruction *at) {
    if (at->opcode != SpvOpStore)
        return at->opcode == SpvOpImageWrite ||
               (at->opcode >= SpvOpAtomicStore && at->opcode <= SpvOpAtomicXor);
    const tw_instruction *variable = tw_root_variable(module, at->words[1]);
    return variable && tw_is_storage_buffer(module, variable);
}

// A demoted invocation runs on for its neighbours' derivatives, so it is discarded at the end.
static void discard_at_end(lowerer *lower) {
    tw_editor *edit = &lower->edit;
    lower->demoted =
        tw_add_variable(edit, tw_bool_type(edit), SpvStorageClassPrivate, "tw_demoted");
    tw_insert_before(edit, tw_first_statement(lower->module));
    TW_EMIT(edit, SpvOpStore, lower->demoted, tw_bool_constant(edit, false));
    TW_EACH_INSTRUCTION (at, lower->module) {
        if (writes_memory(lower->module, at))
            tw_refuse(lower->translate, "use discard",
                      "OpenGL ES has no demote, which would stop this stage's writes to memory");
        if (!tw_is_last_statement(lower->module, at))
            continue;
        uint32_t discard = tw_fresh_id(edit), keep = tw_fresh_id(edit);
        tw_insert_before(edit, at);
        uint32_t demoted = TW_VALUE(edit, SpvOpLoad, tw_bool_type(edit), lower->demoted);
        TW_EMIT(edit, SpvOpSelectionMerge, keep, SpvSelectionControlMaskNone);
        TW_EMIT(edit, SpvOpBranchConditional, demoted, discard, keep);
        TW_EMIT(edit, SpvOpLabel, discard);
        TW_EMIT(edit, SpvOpKill);
        TW_EMIT(edit, SpvOpLabel, keep);
    }
}

static bool is_non_semantic(const tw_spirv *module, const tw_instruction *at) {
    static const char prefix[] = "NonSemantic.";
    return !strncmp((const char *)&tw_spirv_definition(module, at->words[3])->words[2], prefix,
                    strlen(prefix));
}

static bool offsets_shadow_array(const tw_spirv *module, const tw_instruction *at) {
    const tw_instruction *image =
        tw_spirv_definition(module, tw_type_of(module, at->words[3])->words[2]);
    return image->words[3] == SpvDim2D && image->words[5] && at->count > 6;
}

static void lower_operation(lowerer *lower, const tw_instruction *at) {
    tw_editor *edit = &lower->edit;
    switch (at->opcode) {
    case SpvOpDPdxCoarse:
    case SpvOpDPdyCoarse:
    case SpvOpFwidthCoarse:
        tw_replace(edit, at);
        TW_EMIT(edit, at->opcode - SpvOpDPdxCoarse + SpvOpDPdx, at->type, at->result, at->words[3]);
        break;
    case SpvOpImageQueryLevels:
        tw_replace(edit, at);
        tw_give_result(edit, at, count_levels(lower, at));
        break;
    case SpvOpImageQuerySamples:
        tw_replace(edit, at);
        tw_give_result(edit, at, load_count(lower, at, "samples", ""));
        break;
    case SpvOpImageQueryLod:
        query_lod(lower, at);
        break;
    case SpvOpImageSampleDrefImplicitLod:
        if (offsets_shadow_array(lower->module, at))
            tw_require_extension(lower->translate, "GL_EXT_texture_shadow_lod");
        break;
    case SpvOpDemoteToHelperInvocation:
        tw_replace(edit, at);
        TW_EMIT(edit, SpvOpStore, lower->demoted, tw_bool_constant(edit, true));
        break;
    case SpvOpExtInst:
        if (is_non_semantic(lower->module, at))
            tw_remove(edit, at);
        break;
    default:
        break;
    }
}

void tw_lower_operations(tw_translator *translate) {
    lowerer lower = {translate, &translate->module,
                     tw_begin_edits(translate->arena, &translate->module)};
    TW_EACH_INSTRUCTION (at, lower.module)
        if (at->opcode == SpvOpDemoteToHelperInvocation && !lower.demoted)
            discard_at_end(&lower);
    TW_EACH_INSTRUCTION (at, lower.module)
        lower_operation(&lower, at);
    tw_end_edits(&lower.edit);
}

#include "variants/spirv/foreign/repair.h"

#include "support/any_case.h"
#include "variants/spirv/emit.h"

#include <GLSL.std.450.h>

static void make_builtin(tw_emitter *e, uint32_t variable, SpvBuiltIn builtin) {
    for (uint32_t i = 0; i < e->module->first_function; i++) {
        const tw_instruction *at = &e->module->instructions.items[i];
        e->dropped[i] |= at->opcode == SpvOpDecorate && at->words[1] == variable &&
                         at->words[2] == SpvDecorationLocation;
    }
    tw_emit_words(e, &e->annotations,
                  TW_WORDS(SpvOpDecorate, variable, SpvDecorationBuiltIn, builtin));
}

static void find_builtins(tw_emitter *e, const tw_foreign_module *foreign) {
    const tw_spirv *module = e->module;
    // Direct3D 9 has no other name for it.
    const bool needs_position =
        foreign->feeds_rasterizer && !tw_spirv_builtin(module, SpvBuiltInPosition);
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode != SpvOpDecorateString || at->words[2] != SpvDecorationUserSemantic ||
            !tw_spirv_decoration(module, at->words[1], SpvDecorationLocation))
            continue;
        const char *semantic = (const char *)&at->words[3];
        const tw_instruction *variable = tw_spirv_definition(module, at->words[1]);
        const tw_instruction *type = tw_spirv_pointee(module, variable);
        const uint32_t storage = variable->words[3];
        if (storage == SpvStorageClassInput && !tw_compare_any_case(semantic, "SV_ViewID")) {
            make_builtin(e, at->words[1], SpvBuiltInViewIndex);
            tw_need_capability(e, SpvCapabilityMultiView);
        } else if (storage == SpvStorageClassOutput && needs_position &&
                   type->opcode == SpvOpTypeVector && type->words[3] == 4 &&
                   (!tw_compare_any_case(semantic, "POSITION") ||
                    !tw_compare_any_case(semantic, "POSITION0"))) {
            make_builtin(e, at->words[1], SpvBuiltInPosition);
        }
    }
}

static SpvOp scalar_kind(const tw_spirv *module, uint32_t type) {
    const tw_instruction *at = tw_spirv_definition(module, type);
    return (at->opcode == SpvOpTypeVector ? tw_spirv_definition(module, at->words[2]) : at)->opcode;
}

static uint32_t type_of(const tw_spirv *module, uint32_t id) {
    return tw_spirv_definition(module, id)->type;
}

// False if the function is right as it is.
static bool repair_function(tw_emitter *e, const tw_instruction *at) {
    const uint32_t *in = at->words + 5;
    if (at->words[4] == GLSLstd450Fma && scalar_kind(e->module, at->type) == SpvOpTypeInt) {
        const uint32_t product = TW_OP(e, SpvOpIMul, at->type, in[0], in[1]);
        tw_emit_words(e, &e->code, TW_WORDS(SpvOpIAdd, at->type, at->result, product, in[2]));
        return true;
    }
    if (at->words[4] == GLSLstd450Ldexp && type_of(e->module, in[1]) == at->type) {
        const uint32_t factor = TW_OP(e, SpvOpExtInst, at->type, e->glsl, GLSLstd450Exp2, in[1]);
        tw_emit_words(e, &e->code, TW_WORDS(SpvOpFMul, at->type, at->result, in[0], factor));
        return true;
    }
    return false;
}

static void repair(tw_emitter *e, const tw_instruction *at) {
    SpvOp opcode = at->opcode;
    if (opcode == SpvOpExtInst && at->words[3] == e->glsl && repair_function(e, at))
        return;
    // In HLSL a remainder has the sign of what is divided.
    if (opcode == SpvOpFMod || opcode == SpvOpSMod)
        opcode = opcode == SpvOpFMod ? SpvOpFRem : SpvOpSRem;
    else if ((opcode == SpvOpAny || opcode == SpvOpAll) &&
             type_of(e->module, at->words[3]) == at->type)
        opcode = SpvOpCopyObject;
    *tw_words_append(e->arena, &e->code, at->words, at->count) =
        tw_spirv_first_word(opcode, at->count);
}

tw_words tw_repair_hlsl(tw_arena *arena, const tw_spirv *module, const tw_foreign_module *foreign) {
    tw_emitter e = tw_start_emitter(arena, module);
    find_builtins(&e, foreign);
    for (uint32_t i = module->first_function; i < module->instructions.count; i++)
        repair(&e, &module->instructions.items[i]);
    return tw_emitted_module(&e);
}

static uint32_t storage_behind(const tw_spirv *module, const tw_instruction *pointer) {
    while (pointer->opcode == SpvOpAccessChain)
        pointer = tw_spirv_definition(module, pointer->words[3]);
    return tw_spirv_definition(module, pointer->type)->words[2];
}

static bool interpolates(const tw_emitter *e, const tw_instruction *at) {
    return at->opcode == SpvOpExtInst && at->words[3] == e->glsl &&
           at->words[4] >= GLSLstd450InterpolateAtCentroid &&
           at->words[4] <= GLSLstd450InterpolateAtOffset;
}

tw_words tw_repair_inlined_hlsl(tw_arena *arena, const tw_spirv *module) {
    tw_emitter e = tw_start_emitter(arena, module);
    for (uint32_t i = module->first_function; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        uint32_t *words = tw_words_append(arena, &e.code, at->words, at->count);
        if (at->opcode == SpvOpAccessChain) {
            const tw_instruction *type = tw_spirv_definition(module, at->type);
            const uint32_t storage = storage_behind(module, at);
            if (storage != type->words[2])
                words[1] = tw_pointer_type(&e, (SpvStorageClass)storage, type->words[3]);
        } else if (interpolates(&e, at)) {
            const tw_instruction *value = tw_spirv_definition(module, words[5]);
            words[5] = value->opcode == SpvOpLoad ? value->words[3] : words[5];
        }
    }
    return tw_emitted_module(&e);
}

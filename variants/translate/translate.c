#include "variants/translate/translator.h"

#include "variants/messages.h"

#include <string.h>

static const struct {
    const char *name;
    spvc_backend backend;
} languages[] = {
    {"GLSL ES", SPVC_BACKEND_GLSL}, {"MSL", SPVC_BACKEND_MSL}, {"HLSL", SPVC_BACKEND_HLSL}};

// The module's declaration of a constant, or NULL.
static const tw_instruction *find_constant(const tw_spirv *module, const tw_constant *constant) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpDecorate && at->words[2] == SpvDecorationSpecId &&
            at->words[3] == constant->id)
            return tw_spirv_definition(module, at->words[1]);
    }
    return NULL;
}

static uint32_t *adapt_words(const tw_translator *translate) {
    const tw_translation *known = translate->known;
    const tw_spirv *module = &translate->module;
    uint32_t *copy = tw_copy(translate->arena, module->header, module->word_count * sizeof *copy);
    for (uint32_t i = 0; i < known->constants.count; i++) {
        const tw_instruction *at = find_constant(module, &known->constants.items[i]);
        uint32_t bits = known->constants.items[i].bits;
        if (at && at->opcode == SpvOpSpecConstant)
            copy[at->words - module->header + 3] = bits;
        else if (at)
            copy[at->words - module->header] = tw_spirv_first_word(
                bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse, at->count);
    }
    // Memory has a layout, which wider values would break.
    if (translate->language == TW_LANGUAGE_GLSL_ES && !tw_stores_16_bits(module))
        tw_widen_halves(module, copy);
    if (translate->language == TW_LANGUAGE_GLSL_ES)
        tw_shrink_subgroups(module, copy);
    if (translate->push_constants_in_buffer)
        tw_move_push_constants(module, copy);
    return copy;
}

// The text, which is the context's; or NULL.
static const char *run(tw_translator *translate, spvc_context context) {
    const tw_translation *known = translate->known;
    spvc_parsed_ir parsed = NULL;
    if (spvc_context_parse_spirv(context, adapt_words(translate), translate->module.word_count,
                                 &parsed) ||
        spvc_context_create_compiler(context, languages[translate->language].backend, parsed,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &translate->compiler))
        return NULL;
    tw_name_globals(translate);
    for (uint32_t i = 0; i < known->constants.count; i++) {
        const tw_instruction *at = find_constant(&translate->module, &known->constants.items[i]);
        if (at)
            spvc_compiler_set_name(translate->compiler, at->result, known->constants.items[i].name);
    }
    const char *text = NULL;
    return tw_configure_translator(translate) && !spvc_compiler_compile(translate->compiler, &text)
               ? text
               : NULL;
}

// The text; or NULL, and why.
static const char *attempt(tw_translator *translate, const char **complaint) {
    spvc_context context = NULL;
    *complaint = "out of memory";
    if (spvc_context_create(&context))
        return NULL;
    const char *text = run(translate, context);
    text = text ? tw_format(translate->arena, "%s", text) : NULL;
    *complaint = tw_format(translate->arena, "%s", spvc_context_get_last_error_string(context));
    spvc_context_destroy(context);
    return text;
}

// SPIRV-Cross would write these out as they are.
static bool has_nested_varying(const tw_spirv *module) {
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const tw_instruction *variable = tw_spirv_definition(module, module->globals.items[i]);
        const tw_instruction *type = tw_spirv_pointee(module, variable);
        if (type->opcode != SpvOpTypeArray ||
            !tw_spirv_decoration(module, variable->result, SpvDecorationLocation))
            continue;
        const tw_instruction *element = tw_spirv_definition(module, type->words[2]);
        if (element->opcode == SpvOpTypeArray ||
            (element->opcode == SpvOpTypeStruct &&
             !tw_spirv_decoration(module, element->result, SpvDecorationBlock)))
            return true;
    }
    return false;
}

const char *tw_translate(tw_arena *arena, tw_diagnostics *diagnostics, const uint32_t *words,
                         size_t word_count, tw_language language, const tw_translation *known) {
    static const tw_translation nothing = {0};
    tw_translator translate = {arena, language, known ? known : &nothing};
    const char *text = NULL, *complaint = NULL;
    if (!tw_spirv_parse(arena, (tw_words){(uint32_t *)words, (uint32_t)word_count},
                        &translate.module))
        complaint = "it is not SPIR-V";
    else if (language == TW_LANGUAGE_GLSL_ES && has_nested_varying(&translate.module))
        complaint = "a varying there cannot be an array of structs or of arrays";
    else
        text = attempt(&translate, &complaint);
    if (!text && language == TW_LANGUAGE_HLSL && strstr(complaint, "cbuffer")) {
        translate.push_constants_in_buffer = true;
        text = attempt(&translate, &complaint);
        if (text)
            tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_PUSH_CONSTANTS_IN_BUFFER);
    }
    if (!text)
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_TRANSLATE,
                  languages[language].name, complaint);
    return text;
}

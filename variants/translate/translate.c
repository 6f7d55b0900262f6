#include "variants/translate/translator.h"

#include "variants/messages.h"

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

const char *tw_translate(tw_arena *arena, tw_diagnostics *diagnostics, const uint32_t *words,
                         size_t word_count, tw_language language, const tw_translation *known) {
    static const tw_translation nothing = {0};
    tw_translator translate = {arena, language, known ? known : &nothing};
    spvc_context context = NULL;
    if (!tw_spirv_parse(arena, (tw_words){(uint32_t *)words, (uint32_t)word_count},
                        &translate.module) ||
        spvc_context_create(&context)) {
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_TRANSLATE,
                  languages[language].name, "it is not SPIR-V");
        return NULL;
    }
    const char *text = run(&translate, context);
    if (text)
        text = tw_format(arena, "%s", text);
    else
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_TRANSLATE,
                  languages[language].name, spvc_context_get_last_error_string(context));
    spvc_context_destroy(context);
    return text;
}

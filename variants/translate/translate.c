#include "variants/translate/translate.h"

#include "support/text.h"
#include "variants/translate/languages.h"
#include "variants/translate/messages.h"
#include "variants/translate/names.h"
#include "variants/translate/slots.h"

static const struct {
    const char *name;
    const char *(*write)(tw_translator *);
} languages[] = {
    [TW_LANGUAGE_GLSL_ES] = {"GLSL ES", tw_write_glsl_es},
    [TW_LANGUAGE_MSL] = {"MSL", tw_write_msl},
    [TW_LANGUAGE_HLSL] = {"HLSL", tw_write_hlsl},
};

static void set_constant(tw_editor *edit, const tw_instruction *at, const tw_constant *constant) {
    tw_set_name(edit, at->result, TW_NONE, constant->name);
    tw_replace(edit, at);
    if (at->opcode == SpvOpSpecConstant)
        tw_put_copy(edit, at)[3] = constant->bits;
    else
        TW_EMIT(edit, constant->bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse, at->type,
                at->result);
}

static void set_constants(tw_translator *translate) {
    const tw_translation *known = translate->known;
    tw_editor edit = tw_begin_edits(translate->arena, &translate->module);
    TW_EACH_INSTRUCTION (at, edit.module) {
        if (at->opcode != SpvOpDecorate || at->words[2] != SpvDecorationSpecId)
            continue;
        const tw_instruction *declared = tw_spirv_definition(edit.module, at->words[1]);
        for (uint32_t i = 0; declared && i < known->constants.count; i++)
            if (known->constants.items[i].id == at->words[3])
                set_constant(&edit, declared, &known->constants.items[i]);
    }
    tw_end_edits(&edit);
}

static bool load_module(tw_translator *translate, tw_words words) {
    if (!tw_spirv_parse(translate->arena, words, &translate->module) ||
        !tw_entry_point(&translate->module) || !tw_entry_function(&translate->module))
        return false;
    translate->model = (SpvExecutionModel)tw_entry_point(&translate->module)->words[1];
    if (translate->language == TW_LANGUAGE_GLSL_ES)
        tw_inline_for_es(translate);
    set_constants(translate);
    return true;
}

// Both stages get the same one, whichever of them is asked for.
static void share_layout(tw_translator *translate) {
    tw_arena *arena = translate->arena;
    tw_layout layout = translate->known->layout;
    layout.descriptors.items = NULL;
    layout.descriptors.count = layout.descriptors.capacity = 0;
    for (uint32_t i = 0; i < translate->known->layout.descriptors.count; i++)
        *TW_PUSH(arena, &layout.descriptors) = translate->known->layout.descriptors.items[i];
    tw_translator *first = tw_first_stage(translate);
    tw_complete_layout(arena, &layout, &first->module);
    if (first->partner)
        tw_complete_layout(arena, &layout, &first->partner->module);
    tw_name_layout(arena, &layout);
    first->layout = layout;
    if (first->partner)
        first->partner->layout = layout;
}

// Names and interfaces are made for a vertex stage that feeds a fragment stage.
static bool has_known_model(const tw_translator *translate) {
    return translate->model == SpvExecutionModelVertex ||
           translate->model == SpvExecutionModelFragment ||
           translate->model == SpvExecutionModelGLCompute;
}

// Gives the text, or NULL after a refusal.
static const char *write_stage(tw_translator *translate, tw_translator *partner, tw_words words) {
    if (!load_module(translate, words)) {
        tw_refuse(translate, NULL, "it is not SPIR-V");
        return NULL;
    }
    if (load_module(partner, translate->known->partner)) {
        translate->partner = partner;
        partner->partner = translate;
    }
    if (!has_known_model(translate) || (translate->partner && !has_known_model(partner))) {
        tw_refuse(translate, NULL,
                  "its shader has a stage other than vertex, fragment and compute");
        return NULL;
    }
    share_layout(translate);
    tw_name_globals(translate);
    if (translate->partner)
        tw_name_globals(partner);
    return languages[translate->language].write(translate);
}

const char *tw_translate(tw_arena *arena, tw_diagnostics *diagnostics, const uint32_t *words,
                         size_t word_count, tw_language language, const tw_translation *known) {
    static const tw_translation nothing = {0};
    tw_translator translate = {arena, language, known ? known : &nothing}, partner = translate;
    const char *name = translate.known->name ? translate.known->name : "the module";
    const char *text =
        write_stage(&translate, &partner, (tw_words){(uint32_t *)words, (uint32_t)word_count});
    if (!text) {
        tw_report_hint(diagnostics, (tw_location){0}, translate.cure, TW_MESSAGE_CANNOT_TRANSLATE,
                       name, languages[language].name, translate.complaint);
        return NULL;
    }
    if (translate.push_constants_in_buffer)
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_PUSH_CONSTANTS_IN_BUFFER);
    for (uint32_t i = 0; i < translate.needs.count; i++)
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_TRANSLATION_NEEDS,
                  languages[language].name, name, translate.needs.items[i]);
    return text;
}

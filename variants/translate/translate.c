#include "variants/translate/translator.h"

#include "support/text.h"
#include "variants/translate/messages.h"

#include <ctype.h>
#include <string.h>

static const struct {
    const char *name;
    const char *(*write)(tw_translator *);
} languages[] = {{"GLSL ES", tw_write_glsl_es}, {"MSL", tw_write_msl}, {"HLSL", tw_write_hlsl}};

void tw_refuse(tw_translator *translate, const char *cure, const char *format, ...) {
    if (translate->complaint)
        return;
    va_list arguments;
    va_start(arguments, format);
    translate->complaint = tw_format_list(translate->arena, format, arguments);
    va_end(arguments);
    translate->cure = cure;
}

static bool is_in_identifier(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

// The start of the first line that has this identifier, or NULL.
static const char *find_line(const char *text, const char *name) {
    const char *at = strstr(text, name);
    while (at && ((at > text && is_in_identifier(at[-1])) || is_in_identifier(at[strlen(name)])))
        at = strstr(at + 1, name);
    while (at && at > text && at[-1] != '\n')
        at--;
    return at;
}

static const char *apply_patches(tw_translator *translate, const char *text) {
    for (uint32_t i = 0; i < translate->patches.count; i++) {
        const tw_patch *patch = &translate->patches.items[i];
        const char *line = find_line(text, patch->name);
        const char *first = line ? strstr(line, patch->first) : NULL;
        const char *last = first ? strchr(first, patch->last) : NULL;
        if (last)
            text = tw_format(translate->arena, "%.*s%s%s", (int)(first - text), text, patch->text,
                             last);
        else
            tw_refuse(translate, "give it another name", "SPIRV-Cross does not declare '%s'",
                      patch->name);
    }
    return text;
}

const char *tw_write_text(tw_translator *translate, spvc_backend backend, tw_configure *configure) {
    spvc_context context = NULL;
    if (spvc_context_create(&context)) {
        tw_refuse(translate, NULL, "out of memory");
        return NULL;
    }
    spvc_parsed_ir parsed = NULL;
    spvc_compiler compiler = NULL;
    spvc_compiler_options options = NULL;
    const char *text = NULL;
    if (spvc_context_parse_spirv(context, translate->module.header, translate->module.word_count,
                                 &parsed) ||
        spvc_context_create_compiler(context, backend, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                     &compiler) ||
        spvc_compiler_create_compiler_options(compiler, &options) ||
        !configure(translate, compiler, options) ||
        spvc_compiler_install_compiler_options(compiler, options) ||
        spvc_compiler_compile(compiler, &text))
        tw_refuse(translate, NULL, "%s", spvc_context_get_last_error_string(context));
    else
        text = apply_patches(translate, tw_format(translate->arena, "%s", text));
    spvc_context_destroy(context);
    if (!text || translate->complaint)
        return NULL;
    // SPIRV-Cross writes on past what it does not know.
    const char *gap = strstr(text, "// unimplemented ");
    gap = gap ? gap + 3 : strstr(text, "gl_BuiltIn_");
    if (gap)
        tw_refuse(translate, NULL, "SPIRV-Cross cannot write all of it (%.*s)",
                  (int)strcspn(gap, "\n.,;)["), gap);
    return gap ? NULL : text;
}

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

tw_translator *tw_first_stage(tw_translator *translate) {
    return translate->partner && translate->model == SpvExecutionModelFragment ? translate->partner
                                                                               : translate;
}

const char *tw_translate(tw_arena *arena, tw_diagnostics *diagnostics, const uint32_t *words,
                         size_t word_count, tw_language language, const tw_translation *known) {
    static const tw_translation nothing = {0};
    tw_translator translate = {arena, language, known ? known : &nothing}, partner = translate;
    const char *name = translate.known->name ? translate.known->name : "the module", *text = NULL;
    if (load_module(&translate, (tw_words){(uint32_t *)words, (uint32_t)word_count})) {
        if (load_module(&partner, translate.known->partner)) {
            translate.partner = &partner;
            partner.partner = &translate;
        }
        share_layout(&translate);
        tw_name_globals(&translate);
        if (translate.partner)
            tw_name_globals(&partner);
        text = languages[language].write(&translate);
    } else {
        tw_refuse(&translate, NULL, "it is not SPIR-V");
    }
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

#include "variants/translate/translator.h"

#include "support/names.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>

void tw_refuse(tw_translator *translate, const char *cure, const char *format, ...) {
    if (translate->complaint)
        return;
    va_list arguments;
    va_start(arguments, format);
    translate->complaint = tw_format_list(translate->arena, format, arguments);
    va_end(arguments);
    translate->cure = cure;
}

tw_translator *tw_first_stage(tw_translator *translate) {
    return translate->partner && translate->model == SpvExecutionModelFragment ? translate->partner
                                                                               : translate;
}

void tw_require_extension(tw_translator *translate, const char *name) {
    if (tw_strings_find(translate->extensions, name) == TW_NONE)
        *TW_PUSH(translate->arena, &translate->extensions) = name;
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

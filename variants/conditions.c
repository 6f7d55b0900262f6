// Preprocessor conditions that compile, but can't mean what their author meant.
#include "variants/inputs.h"

#include "support/files.h"
#include "support/suggest.h"
#include "variants/messages.h"

#include <string.h>

// The macros that a keyword can define, on any platform.
static tw_strings macros_of(tw_arena *arena, const tw_keyword *keyword) {
    tw_strings names = {0};
    if (keyword->kind != TW_KEYWORD_NAMED) {
        *TW_PUSH(arena, &names) = keyword->name;
        return names;
    }
    for (uint32_t i = 0; i < keyword->values.count; i++)
        *TW_PUSH(arena, &names) =
            tw_format(arena, "%s_%s", keyword->name, keyword->values.items[i]);
    for (uint32_t i = 0; i < keyword->stripped.count; i++)
        *TW_PUSH(arena, &names) =
            tw_format(arena, "%s_%s", keyword->name, keyword->stripped.items[i].value);
    return names;
}

// Names that differ only in digits, such as HAS_UV1 and HAS_UV2, are siblings and not slips.
static bool differ_in_digits(const char *a, const char *b) {
    const char *digits = "0123456789";
    for (;; a++, b++) {
        a += strspn(a, digits);
        b += strspn(b, digits);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static bool is_defined_elsewhere(const tw_stage_input *input, const char *name) {
    for (uint32_t i = 0; i < input->macros.count; i++)
        if (!strcmp(input->macros.items[i].name, name))
            return true;
    return tw_table_find(&input->tree->macros, tw_hash_string(name)) || !strncmp(name, "TW_", 3) ||
           !strncmp(name, "GL_", 3);
}

// Shaderlib tests keywords that a shader may or may not declare.
static bool is_built_in(const tw_tested_name *tested) {
    return tw_path_is_builtin(tested->at.source->path);
}

// A condition that names a keyword, or one of its macros.
static bool check_keyword(tw_builder *builder, const tw_stage_input *input,
                          const tw_tested_name *tested, const tw_keyword *keyword,
                          tw_strings macros) {
    tw_arena *arena = &builder->arena;
    if (keyword->specialization) {
        tw_report_hint(builder->diagnostics, tested->at,
                       tw_format(arena, "write if (%s) in the code", tested->name),
                       TW_MESSAGE_CONSTANT_IN_CONDITION, keyword->name);
        return false;
    }
    // `#ifndef X` before `#define X 4` is a default for other build systems.
    if (is_defined_elsewhere(input, tested->name) || is_built_in(tested))
        return true;
    if (keyword->kind == TW_KEYWORD_INTEGER && tested->if_defined)
        tw_report_hint(builder->diagnostics, tested->at,
                       tw_format(arena, "write #if %s, or make it a flag", keyword->name),
                       TW_MESSAGE_ALWAYS_DEFINED, keyword->name);
    if (keyword->kind == TW_KEYWORD_NAMED && !strcmp(tested->name, keyword->name))
        tw_report_hint(builder->diagnostics, tested->at,
                       tw_format(arena, "test one value, as in #ifdef %s", macros.items[0]),
                       TW_MESSAGE_NEVER_DEFINED, keyword->name);
    return true;
}

static bool check_name(tw_builder *builder, const tw_stage_input *input, const tw_strings *macros,
                       const tw_tested_name *tested) {
    const tw_shader *shader = input->shader;
    tw_suggestion nearest = {tested->name};
    for (uint32_t k = 0; k < shader->keywords.count; k++)
        for (uint32_t i = 0; i < macros[k].count; i++) {
            if (!strcmp(tested->name, macros[k].items[i]) ||
                !strcmp(tested->name, shader->keywords.items[k].name))
                return check_keyword(builder, input, tested, &shader->keywords.items[k], macros[k]);
            if (!differ_in_digits(tested->name, macros[k].items[i]))
                tw_suggest(&nearest, macros[k].items[i]);
        }
    // Long names that share a prefix are near each other, so only the closest count.
    size_t most_edits = strlen(tested->name) > 8 ? 2 : 1;
    if (!is_built_in(tested) && nearest.best && nearest.distance <= most_edits &&
        !is_defined_elsewhere(input, tested->name))
        tw_report_hint(builder->diagnostics, tested->at,
                       tw_suggestion_hint(&builder->arena, &nearest), TW_MESSAGE_KEYWORD_TYPO,
                       tested->name, shader->name);
    return true;
}

bool tw_check_conditions(tw_builder *builder, const tw_stage_input *input) {
    const tw_shader *shader = input->shader;
    tw_strings *macros = TW_NEW(&builder->arena, tw_strings, shader->keywords.count);
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        macros[i] = macros_of(&builder->arena, &shader->keywords.items[i]);
    bool valid = true;
    for (uint32_t f = 0; f < input->tree->files.count; f++) {
        const tw_file *file = input->tree->files.items[f].file;
        for (uint32_t i = 0; i < file->tested.count; i++)
            valid &= check_name(builder, input, macros, &file->tested.items[i]);
    }
    return valid;
}

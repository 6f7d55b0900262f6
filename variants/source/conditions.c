#include "variants/source/conditions.h"

#include "support/files.h"
#include "support/suggest.h"
#include "variants/source/messages.h"
#include "variants/source/tokens.h"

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
static bool check_keyword(const tw_build_context *context, const tw_stage_input *input,
                          const tw_tested_name *tested, const tw_keyword *keyword,
                          tw_strings macros) {
    tw_arena *arena = context->arena;
    if (keyword->specialization) {
        tw_report_hint(context->diagnostics, tested->at,
                       tw_format(arena, "write if (%s) in the code", tested->name),
                       TW_MESSAGE_CONSTANT_IN_CONDITION, keyword->name);
        return false;
    }
    // `#ifndef X` before `#define X 4` is a default for other build systems.
    if (is_defined_elsewhere(input, tested->name) || is_built_in(tested))
        return true;
    if (keyword->kind == TW_KEYWORD_INTEGER && tested->if_defined)
        tw_report_hint(context->diagnostics, tested->at,
                       tw_format(arena, "write #if %s, or make it a flag", keyword->name),
                       TW_MESSAGE_ALWAYS_DEFINED, keyword->name);
    if (keyword->kind == TW_KEYWORD_NAMED && !strcmp(tested->name, keyword->name))
        tw_report_hint(context->diagnostics, tested->at,
                       tw_format(arena, "test one value, as in #ifdef %s", macros.items[0]),
                       TW_MESSAGE_NEVER_DEFINED, keyword->name);
    return true;
}

static bool check_name(const tw_build_context *context, const tw_stage_input *input,
                       const tw_strings *macros, const tw_tested_name *tested) {
    const tw_shader *shader = input->shader;
    tw_suggestion nearest = {tested->name};
    for (uint32_t k = 0; k < shader->keywords.count; k++)
        for (uint32_t i = 0; i < macros[k].count; i++) {
            if (!strcmp(tested->name, macros[k].items[i]) ||
                !strcmp(tested->name, shader->keywords.items[k].name))
                return check_keyword(context, input, tested, &shader->keywords.items[k], macros[k]);
            if (!differ_in_digits(tested->name, macros[k].items[i]))
                tw_suggest(&nearest, macros[k].items[i]);
        }
    // Long names that share a prefix are near each other, so only the closest count.
    size_t most_edits = strlen(tested->name) > 8 ? 2 : 1;
    if (!is_built_in(tested) && nearest.best && nearest.distance <= most_edits &&
        !is_defined_elsewhere(input, tested->name))
        tw_report_hint(context->diagnostics, tested->at,
                       tw_suggestion_hint(context->arena, &nearest), TW_MESSAGE_KEYWORD_TYPO,
                       tested->name, shader->name);
    return true;
}

// A macro's own text may ask `defined(FOG)`, for an #if elsewhere.
static bool check_definitions(const tw_build_context *context, const tw_stage_input *input,
                              const tw_strings *macros, const tw_source *source) {
    const tw_shader *shader = input->shader;
    bool valid = true, in_definition = false, asks = false;
    tw_lexer lexer = {source->text};
    for (tw_token token; (token = tw_next_token(&lexer)).kind;) {
        in_definition = lexer.in_directive && (in_definition || tw_token_is(token, "define"));
        if (!in_definition || token.kind != TW_TOKEN_NAME)
            continue;
        for (uint32_t k = 0; asks && k < shader->keywords.count; k++)
            for (uint32_t i = 0; shader->keywords.items[k].specialization && i < macros[k].count;
                 i++)
                if (tw_token_is(token, macros[k].items[i]))
                    valid &= check_keyword(
                        context, input,
                        &(tw_tested_name){macros[k].items[i], tw_token_location(source, token)},
                        &shader->keywords.items[k], macros[k]);
        asks = tw_token_is(token, "defined");
    }
    return valid;
}

bool tw_check_conditions(const tw_build_context *context, const tw_stage_input *input) {
    const tw_shader *shader = input->shader;
    tw_strings *macros = TW_NEW(context->arena, tw_strings, shader->keywords.count);
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        macros[i] = macros_of(context->arena, &shader->keywords.items[i]);
    bool valid = true, specializes = false;
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        specializes |= shader->keywords.items[i].specialization;
    for (uint32_t f = 0; f < input->tree->files.count; f++) {
        const tw_file *file = input->tree->files.items[f].file;
        for (uint32_t i = 0; i < file->tested.count; i++)
            valid &= check_name(context, input, macros, &file->tested.items[i]);
        if (specializes)
            valid &= check_definitions(context, input, macros, &file->source);
    }
    return valid;
}

// Whether any pass could list this name, under this setting of the options or another.
static bool is_in_frame(const tw_frame *frame, const char *identifier) {
    for (uint32_t i = 0; i < frame->resources.count; i++)
        if (!strcmp(frame->resources.items[i].name, identifier))
            return true;
    for (uint32_t p = 0; p < frame->passes.count; p++)
        for (uint32_t i = 0; i < frame->passes.items[p].uses.count; i++)
            if (!strcmp(frame->passes.items[p].uses.items[i].identifier, identifier))
                return true;
    return false;
}

// What a query's name stands for, where it is a macro for one word; NULL if that varies.
static const char *resolve_query(const tw_stage_input *input, const char *name) {
    for (uint32_t i = 0; i < input->macros.count; i++)
        if (!strcmp(input->macros.items[i].name, name))
            return input->macros.items[i].value;
    const tw_macro *macro = tw_table_find(&input->tree->macros, tw_hash_string(name));
    return macro ? macro->first_token : name;
}

static void warn_of_query(const tw_build_context *context, const tw_source *source,
                          const char *written, const tw_suggestion *nearest) {
    tw_lexer lexer = {source->text};
    for (tw_token token; (token = tw_next_token(&lexer)).kind;) {
        if (!tw_token_is(token, "TW_HAS") || !tw_token_is(tw_next_token(&lexer), "("))
            continue;
        tw_token name = tw_next_token(&lexer);
        if (tw_token_is(name, written))
            tw_report_hint(context->diagnostics, tw_token_location(source, name),
                           tw_suggestion_hint(context->arena, nearest), TW_MESSAGE_HAS_TYPO,
                           written, nearest->unknown);
    }
}

void tw_check_queries(const tw_build_context *context, const tw_shader_use *use,
                      const tw_stage_input *input) {
    const tw_pass_interface *interface = use->interface;
    for (uint32_t f = 0; f < input->tree->files.count; f++) {
        const tw_file *file = input->tree->files.items[f].file;
        for (uint32_t q = 0; q < file->queries.count; q++) {
            const char *name = resolve_query(input, file->queries.items[q]);
            tw_suggestion nearest = {name};
            for (uint32_t i = 0; name && i < interface->bindings.count; i++)
                if (!differ_in_digits(name, interface->bindings.items[i].identifier))
                    tw_suggest(&nearest, interface->bindings.items[i].identifier);
            if (nearest.best && nearest.distance <= 2 && !tw_path_is_builtin(file->source.path) &&
                !is_in_frame(use->frame, file->queries.items[q]) && !is_in_frame(use->frame, name))
                warn_of_query(context, &file->source, file->queries.items[q], &nearest);
        }
    }
}

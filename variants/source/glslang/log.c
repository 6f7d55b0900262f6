#include "variants/source/glslang/log.h"

#include "support/any_case.h"
#include "support/suggest.h"
#include "support/text.h"
#include "variants/source/glslang/glslang.h"
#include "variants/source/messages.h"
#include "variants/source/pass_header.h"
#include "variants/source/tokens.h"

#include <stdlib.h>
#include <string.h>

// One line of the log, which reads: name:line: severity: 'token' : text
typedef struct log_entry {
    const tw_file *file;
    uint32_t line;
    const char *token, *text;
} log_entry;

// The pass keys that make each of tw_pass_macros usable.
static const struct need {
    const char *macro, *keys;
    uint32_t kinds; // a bit for each tw_binding_kind
} needs[] = {
    {"TW_READ", "'read'",
     1 << TW_BINDING_INPUT | 1 << TW_BINDING_FETCHED | 1 << TW_BINDING_CONSTANT},
    {"TW_TEXTURE", "'sample'", 1 << TW_BINDING_SAMPLED},
    {"TW_SAMPLER", "'sample'", 1 << TW_BINDING_SAMPLED},
    {"TW_UV", "'sample'", 1 << TW_BINDING_SAMPLED},
    {"TW_IMAGE", "'storage_read' or 'storage_write', as an image,", 1 << TW_BINDING_STORAGE_IMAGE},
    {"TW_BUFFER", "'storage_read' or 'storage_write', as a buffer,",
     1 << TW_BINDING_STORAGE_BUFFER},
    {"TW_UNIFORMS", "'uniforms'", 1 << TW_BINDING_UNIFORM_BUFFER},
    {"TW_ACCELERATION_STRUCTURE", "'trace'", 1 << TW_BINDING_ACCELERATION_STRUCTURE},
};

// Reads the next entry of this severity, and moves `log` past it. False if there is none.
static bool next_entry(tw_arena *arena, const tw_source_tree *tree, const char **log,
                       const char *severity, log_entry *entry) {
    const char *marker = strstr(*log, severity), *start = marker;
    if (!marker)
        return false;
    while (start > *log && start[-1] != '\n')
        start--;
    const char *colon = strchr(start, ':'), *message = marker + strlen(severity);
    *log = message + strcspn(message, "\n");
    const tw_file *file = tw_tree_file_named(tree, start, (size_t)(colon - start));
    char *text = tw_copy(arena, message, (size_t)(*log - message));
    *entry = (log_entry){file ? file : tree->files.items[0].file,
                         file ? (uint32_t)strtoul(colon + 1, NULL, 10) : 0, "", text};
    for (size_t size = strlen(text); size && text[size - 1] == ' '; size--)
        text[size - 1] = '\0';
    const char *token_end = text[0] == '\'' ? strstr(text, "' : ") : NULL;
    if (token_end && token_end > text) {
        const char *rest = token_end + 4 + strspn(token_end + 4, " ");
        entry->token = tw_copy(arena, text + 1, (size_t)(token_end - text - 1));
        entry->text = *entry->token ? tw_format(arena, "'%s': %s", entry->token, rest) : rest;
    }
    return true;
}

static tw_location locate(const log_entry *entry, const char *token) {
    if (!entry->line)
        return (tw_location){&entry->file->source};
    return tw_find_in_line(&entry->file->source, entry->line, token);
}

// glslang puts a layout qualifier into lower case, so the name is taken from the file.
static const char *as_written(const tw_file *file, const char *name) {
    const char *match = name;
    for (uint32_t i = 0; i < file->queries.count; i++) {
        if (!strcmp(file->queries.items[i], name))
            return name;
        if (!tw_compare_any_case(file->queries.items[i], name))
            match = file->queries.items[i];
    }
    return match;
}

static const char *suggest_binding(tw_arena *arena, const tw_pass_interface *interface,
                                   const struct need *need, const char *name) {
    tw_suggestion nearest = {name};
    const char *other_use = NULL;
    for (uint32_t i = 0; i < interface->bindings.count; i++) {
        const tw_binding *binding = &interface->bindings.items[i];
        if (need->kinds >> binding->kind & 1)
            tw_suggest(&nearest, binding->identifier);
        for (size_t n = TW_COUNT(needs); !strcmp(binding->identifier, name) && n--;)
            if (needs[n].kinds >> binding->kind & 1)
                other_use = needs[n].macro;
    }
    if (other_use)
        return tw_format(arena, "did you mean %s(%s)?", other_use, name);
    return tw_suggestion_hint(arena, &nearest);
}

static const tw_failure *explain_need(tw_arena *arena, const tw_shader_use *use,
                                      const tw_stage_input *input, const log_entry *entry,
                                      const struct need *need) {
    const char *name = as_written(entry->file, entry->token + strlen(need->macro) + 1);
    const char *header = input->foreign ? TW_PASS_HLSL : TW_PASS_GLSL;
    tw_location at = locate(entry, name);
    if (!input->tree->includes_pass_header)
        return tw_fail(arena, at, NULL, TW_MESSAGE_NO_PASS_GLSL, need->macro, header);
    if (!use->pass)
        return tw_fail(arena, at, "name it in a pass, or guard this with #if TW_HAS(...)",
                       TW_MESSAGE_NO_PASS, need->macro, name, use->shader->name);
    if (need == needs && !tw_stage_has_pixel(input->stage))
        return tw_fail(arena, at, "guard it with #ifdef TW_STAGE_FRAGMENT, or sample the image",
                       TW_MESSAGE_READ_IN_VERTEX, name, tw_stages[input->stage].key);
    for (uint32_t i = 0; i < use->interface->bindings.count; i++) {
        const tw_binding *binding = &use->interface->bindings.items[i];
        if (need->kinds >> binding->kind & 1 && !strcmp(binding->identifier, name))
            return tw_fail(arena, at, NULL, TW_MESSAGE_NO_PASS_GLSL, need->macro, header);
    }
    return tw_fail(arena, at, suggest_binding(arena, use->interface, need, name),
                   TW_MESSAGE_NOT_IN_PASS, need->macro, name, name, need->keys, use->pass->name);
}

static const char *hint_for(const tw_stage_input *input, const char *error) {
    if (!input->tree->files.items[0].file->version_line)
        return "the file needs a first line such as #version 450";
    if (*input->constants && strstr(error, "needs a literal integer"))
        return "a keyword can stand here only without `specialization: true`";
    if (input->tree->includes_pass_header && strstr(error, "writeonly"))
        return "what a pass lists only under storage_write needs storage_read too";
    if (input->tree->includes_pass_header && strstr(error, "readonly"))
        return "what a pass lists only under storage_read needs storage_write too";
    return NULL;
}

const tw_failure *tw_explain_glslang_log(tw_arena *arena, const tw_shader_use *use,
                                         const tw_stage_input *input, const char *log) {
    log = log ? log : "it does not compile";
    log_entry entry = {input->tree->files.items[0].file, 0, "",
                       tw_copy(arena, log, strcspn(log, "\n"))};
    next_entry(arena, input->tree, &log, ": error: ", &entry);
    for (const struct need *need = needs; need < needs + TW_COUNT(needs); need++) {
        size_t length = strlen(need->macro);
        if (!tw_compare_start_any_case(entry.token, need->macro, length) &&
            entry.token[length] == '_')
            return explain_need(arena, use, input, &entry, need);
    }
    if (input->foreign)
        return tw_fail(arena, locate(&entry, entry.token), NULL, TW_MESSAGE_HLSL_ERROR, entry.text);
    return tw_fail(arena, locate(&entry, entry.token), hint_for(input, entry.text),
                   TW_MESSAGE_GLSL_ERROR, entry.text);
}

// The first error in preprocessing, were `constants` inserted in place of the input's own.
static log_entry first_error_with(tw_arena *arena, tw_compilation compilation,
                                  const char *constants) {
    tw_stage_input input = *compilation.input;
    input.constants = constants;
    compilation.input = &input;
    const char *log = tw_glslang_preprocess(arena, &compilation).messages.log;
    log_entry entry = {0};
    if (log)
        next_entry(arena, input.tree, &log, ": error: ", &entry);
    return entry;
}

static bool on_same_line(log_entry a, log_entry b) {
    return a.file == b.file && a.line == b.line;
}

// Each keyword is a macro for itself, which #if cannot evaluate. This tries them one at a time.
const tw_failure *tw_find_tested_constant(tw_arena *arena, const tw_compilation *compilation,
                                          const char *log) {
    const tw_stage_input *input = compilation->input;
    log_entry error;
    if (!log || !*input->constants || !next_entry(arena, input->tree, &log, ": error: ", &error) ||
        !strstr(error.text, "evaluat") ||
        on_same_line(error, first_error_with(arena, *compilation, "\n")))
        return NULL;
    for (uint32_t i = 0; i < input->shader->keywords.count; i++) {
        const char *name = input->shader->keywords.items[i].name;
        const char *guard = tw_format(arena, "#define %s %s\n", name, name);
        if (strstr(input->constants, guard) &&
            on_same_line(error, first_error_with(arena, *compilation, guard)))
            return tw_fail(arena, locate(&error, ""),
                           "a macro here stands for it: write if (...) in the code",
                           TW_MESSAGE_CONSTANT_IN_CONDITION, name);
    }
    return NULL;
}

void tw_report_glslang_warnings(tw_diagnostics *diagnostics, const tw_stage_input *input,
                                const char *log) {
    tw_arena scratch = {0};
    for (log_entry entry; next_entry(&scratch, input->tree, &log, ": warning: ", &entry);) {
        // We implement the first; the second comes with any use of mediump.
        if (strstr(entry.text, "#pragma once") ||
            strstr(entry.text, "default precisions are highp"))
            continue;
        if (input->foreign)
            tw_report(diagnostics, locate(&entry, entry.token), TW_MESSAGE_HLSL_WARNING,
                      entry.text);
        else
            tw_report(diagnostics, locate(&entry, entry.token), TW_MESSAGE_GLSL_WARNING,
                      entry.text);
    }
    tw_arena_free(&scratch);
}

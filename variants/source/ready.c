#include "variants/source/ready.h"

#include "support/files.h"
#include "support/text.h"
#include "variants/source/messages.h"

#include <errno.h>
#include <spirv/unified1/spirv.h>
#include <string.h>

#define HEADER_WORDS 5

static uint32_t swapped(uint32_t word) {
    return word >> 24 | (word >> 8 & 0xFF00) | (word & 0xFF00) << 8 | word << 24;
}

tw_words tw_words_of_file(void *bytes, size_t size) {
    tw_words words = {bytes, (uint32_t)(size / sizeof(uint32_t))};
    if (size % sizeof(uint32_t) || words.count < HEADER_WORDS)
        return (tw_words){0};
    for (uint32_t i = *words.items == swapped(SpvMagicNumber) ? words.count : 0; i--;)
        words.items[i] = swapped(words.items[i]);
    return *words.items == SpvMagicNumber ? words : (tw_words){0};
}

// The words are not validated yet.
static void note_names(tw_arena *arena, tw_words words, tw_source_tree *tree) {
    for (uint32_t at = HEADER_WORDS, count; at < words.count; at += count) {
        count = words.items[at] >> 16;
        if (!count || count > words.count - at)
            break;
        if ((words.items[at] & SpvOpCodeMask) != SpvOpName || count < 3)
            continue;
        const char *name = tw_copy(arena, &words.items[at + 2], (count - 2) * sizeof(uint32_t));
        tw_table_add(arena, &tree->names, tw_hash_bytes(name, strcspn(name, ".")), name);
    }
}

static const tw_source_tree *load(tw_source_files *files, tw_diagnostics *diagnostics,
                                  tw_location named_at, const char *path) {
    tw_arena *arena = files->arena;
    const tw_hash key = tw_hash_string(path);
    tw_source_tree *tree = tw_table_find(&files->trees, key);
    if (tree)
        return tree;
    size_t size = 0;
    void *bytes = tw_read_file(arena, path, TW_MAX_SOURCE_BYTES, &size);
    if (!bytes) {
        tw_report(diagnostics, named_at, TW_MESSAGE_UNREADABLE_SPIRV, path,
                  errno == EFBIG ? tw_format(arena, "it is over the limit of %s",
                                             tw_format_bytes(arena, TW_MAX_SOURCE_BYTES))
                                 : strerror(errno));
        return NULL;
    }
    tw_file *file = TW_NEW(arena, tw_file, 1);
    tree = TW_NEW(arena, tw_source_tree, 1);
    tree->ready = tw_words_of_file(bytes, size);
    *TW_PUSH(arena, &files->paths) = path;
    if (!tree->ready.count) {
        tw_report(diagnostics, named_at, TW_MESSAGE_UNREADABLE_SPIRV, path,
                  "it is not a SPIR-V binary, or it is cut short");
        return NULL;
    }
    file->source = (tw_source){path};
    *TW_PUSH(arena, &tree->files) = (tw_tree_file){file, path, path};
    tree->exact = tree->meaning = tw_hash_bytes(bytes, size);
    note_names(arena, tree->ready, tree);
    tw_table_add(arena, &files->trees, key, tree);
    return tree;
}

static bool is_ready(const char *path) {
    return tw_has_extension(path, tw_ready_front_end.extension);
}

// Whether some stage of the shader has the name; or with NULL, is source code.
static bool some_stage_has(const tw_build_context *context, const tw_stage_input *input,
                           const char *name) {
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const char *path = input->shader->paths[stage];
        if (path && !is_ready(path))
            return true;
        const tw_source_tree *tree =
            path && name ? load((tw_source_files *)input->files, context->diagnostics,
                                input->shader->paths_at[stage], path)
                         : NULL;
        if (tree && tw_table_find(&tree->names, tw_hash_string(name)))
            return true;
    }
    return false;
}

static void check_keyword(const tw_build_context *context, const tw_stage_input *input,
                          const tw_keyword *keyword) {
    const char *path = input->shader->paths[input->stage];
    const bool is_here = tw_input_mentions(input, keyword->name);
    if (!keyword->specialization && (is_here || !some_stage_has(context, input, NULL)))
        tw_report_hint(context->diagnostics, keyword->at,
                       "give it `specialization: true` and the name of a specialization constant",
                       TW_MESSAGE_MACRO_FOR_SPIRV, keyword->name, path);
    else if (keyword->kind == TW_KEYWORD_NAMED && is_here)
        tw_report_hint(context->diagnostics, keyword->at, "give it integer values",
                       TW_MESSAGE_NAME_AS_NUMBER, keyword->name);
    else if (!some_stage_has(context, input, keyword->name))
        tw_report_hint(context->diagnostics, keyword->at,
                       "a module must keep its names, so do not strip its debug information",
                       TW_MESSAGE_NO_SUCH_CONSTANT, keyword->name, path);
}

// Macros may be meant for the shader's other stages, or the pass's other shaders.
static bool prepare(const tw_build_context *context, const tw_shader_use *use,
                    tw_stage_input *input) {
    const uint32_t errors = context->diagnostics->errors;
    const tw_defines lists[] = {use->shader->defines, use->pass && use->pass->shaders.count == 1
                                                          ? use->pass->defines
                                                          : (tw_defines){0}};
    for (size_t i = 0; i < TW_COUNT(lists) && !some_stage_has(context, input, NULL); i++)
        TW_EACH (const tw_define, macro, lists[i])
            tw_report(context->diagnostics, macro->at, TW_MESSAGE_MACRO_FOR_SPIRV, macro->name,
                      input->shader->paths[input->stage]);
    TW_EACH (const tw_keyword, keyword, use->shader->keywords)
        check_keyword(context, input, keyword);
    const tw_foreign_module module = {input->stage, input->shader->entries[input->stage],
                                      context->options->platform->vulkan_version};
    input->foreign = tw_copy(context->arena, &module, sizeof module);
    return context->diagnostics->errors == errors;
}

static tw_preprocessed preprocess(tw_arena *arena, const tw_compilation *compilation) {
    (void)arena;
    return (tw_preprocessed){"", compilation->input->tree->exact};
}

static tw_front_end_output compile(tw_arena *arena, const tw_compilation *compilation,
                                   const char *preprocessed) {
    (void)arena;
    (void)preprocessed;
    return (tw_front_end_output){compilation->input->tree->ready};
}

const tw_front_end tw_ready_front_end = {
    .name = "SPIR-V",
    .extension = ".spv",
    .load = load,
    .prepare = prepare,
    .preprocess = preprocess,
    .compile = compile,
};

#include "variants/source/glslang/includes.h"

#include "support/text.h"
#include "variants/source/messages.h"

#include <errno.h>
#include <string.h>

tw_includer tw_start_includer(tw_arena *arena, const tw_stage_input *input) {
    return (tw_includer){arena, input, TW_NEW(arena, bool, input->tree->files.count)};
}

static shaderc_include_result *give(tw_includer *context, const char *name, const char *text) {
    shaderc_include_result result = {name, strlen(name), text, strlen(text)};
    return tw_copy(context->arena, &result, sizeof result);
}

static shaderc_include_result *refuse(tw_includer *context, const tw_failure *failure) {
    context->failure = context->failure ? context->failure : failure;
    return give(context, "", "write the file's name out, in quotes or angle brackets");
}

static const tw_failure *explain_missing(tw_includer *context, const tw_file *from,
                                         const tw_include *include) {
    tw_arena *arena = context->arena;
    const char *other = tw_include_in_other_case(arena, context->input->files, from, include);
    if (other && include->error == ENOENT)
        return tw_fail(arena, include->at, tw_format(arena, "did you mean '%s'?", other),
                       TW_MESSAGE_INCLUDE_CASE, include->spelling);
    if (include->error == EILSEQ)
        return tw_fail(arena, include->at, NULL, TW_MESSAGE_SHADER_NOT_TEXT, include->spelling);
    const char *hint =
        include->error == ENOENT ? "it is looked for beside this file and in each -I folder" : NULL;
    return tw_fail(arena, include->at, hint, TW_MESSAGE_MISSING_INCLUDE, include->spelling,
                   strerror(include->error));
}

shaderc_include_result *tw_include_file(void *argument, const char *spelling, int type,
                                        const char *from_name, size_t depth) {
    tw_includer *context = argument;
    const tw_source_tree *tree = context->input->tree;
    const tw_file *from = tw_tree_file_named(tree, from_name, strlen(from_name));
    const tw_include *include =
        tw_find_include(from, spelling, type == shaderc_include_type_standard);
    if (!include || context->failure)
        return refuse(context, NULL);
    if (depth > TW_MAX_INCLUDE_DEPTH || ++context->count > TW_MAX_INCLUDES)
        return refuse(context,
                      tw_fail(context->arena, include->at,
                              "files that include each other need #pragma once or include guards",
                              TW_MESSAGE_INCLUDE_LIMIT, TW_MAX_INCLUDE_DEPTH, TW_MAX_INCLUDES));
    if (include->is_pass_header)
        return give(context, TW_PASS_GLSL, context->input->pass_header);
    if (!include->file)
        return refuse(context, explain_missing(context, from, include));
    return give(context, tw_tree_entry(tree, include->file)->name,
                tw_text_to_include(tree, include->file, context->included));
}

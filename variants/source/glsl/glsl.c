#include "variants/source/glsl/glsl.h"

#include "support/text.h"
#include "variants/source/glsl/bake_text.h"
#include "variants/source/glsl/declarations.h"
#include "variants/source/glsl/parts/parts.h"
#include "variants/source/glsl/pass_glsl.h"
#include "variants/source/glslang/glslang.h"
#include "variants/source/glslang/log.h"
#include "variants/source/glslang/preprocess.h"

#include <string.h>

static bool prepare(const tw_build_context *context, const tw_shader_use *use,
                    tw_stage_input *input) {
    const char *entry = input->built_in ? NULL : input->shader->entries[input->stage];
    tw_text constants = {context->arena};
    if (entry && strcmp(entry, "main") != 0)
        tw_append(&constants, "#define %s main\n", entry);
    tw_declare_constants(&constants, input);
    input->constants = tw_text_string(&constants);
    input->main_text = tw_main_text(context->arena, input);
    if (input->tree->includes_pass_header)
        input->pass_header = tw_generate_pass_glsl(context->arena, input, use->interface);
    return true;
}

// The text to compile where a bake places something; else NULL.
static const char *baked_text(tw_arena *arena, const tw_compilation *compilation) {
    bool places = false;
    for (uint32_t i = 0; i < compilation->bakes.count; i++)
        places |= compilation->bakes.items[i].places;
    const char *text = places ? tw_glslang_preprocess(arena, compilation).text : NULL;
    return text ? tw_bake_text(arena, text, compilation->bakes) : NULL;
}

static tw_front_end_output compile(tw_arena *arena, const tw_compilation *compilation,
                                   const char *preprocessed) {
    tw_glslang_output output =
        tw_glslang_compile(arena, compilation, baked_text(arena, compilation));
    tw_front_end_output result = {output.words, .messages = output.messages};
    if (output.words.count && preprocessed)
        result.declarations = tw_find_declarations(arena, compilation->input->tree, preprocessed);
    return result;
}

static tw_location locate_declaration(const tw_compilation *compilation, const char *name) {
    return tw_locate_in_preprocessed(compilation, name, tw_find_declarations);
}

static bool names_member(tw_token token, const tw_block *block) {
    for (uint32_t i = 0; i < block->members.count; i++)
        if (!block->members.items[i].depth && tw_token_is(token, block->members.items[i].name))
            return true;
    return false;
}

// Modules have no lines, so this looks for a call whose first argument names a member.
static tw_location locate_atomic(const tw_stage_input *input, const tw_block *block) {
    for (uint32_t i = 0; i < input->tree->files.count; i++) {
        const tw_source *source = &input->tree->files.items[i].file->source;
        tw_lexer lexer = {source->text};
        for (tw_token token, call = {0}; (token = tw_next_token(&lexer)).kind;) {
            if (!strncmp(token.text, "atomic", 6))
                call = token;
            else if (tw_token_is(token, ",") || tw_token_is(token, ";"))
                call = (tw_token){0};
            else if (call.kind && names_member(token, block))
                return tw_token_location(source, call);
        }
    }
    return (tw_location){0};
}

const tw_front_end tw_glsl_front_end = {
    .name = "GLSL",
    .open = tw_open_glslang,
    .close = tw_close_glslang,
    .load = tw_load_tree,
    .prepare = prepare,
    .preprocess = tw_preprocess_with_glslang,
    .compile = compile,
    .in_parts = &tw_glsl_part_compiler,
    .explain = tw_explain_glslang_log,
    .report_warnings = tw_report_glslang_warnings,
    .locate_declaration = locate_declaration,
    .locate_atomic = locate_atomic,
};

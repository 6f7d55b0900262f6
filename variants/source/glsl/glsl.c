#include "variants/source/glsl/glsl.h"

#include "support/text.h"
#include "variants/model/keywords.h"
#include "variants/source/glsl/bake_text.h"
#include "variants/source/glsl/declarations.h"
#include "variants/source/glsl/glslang.h"
#include "variants/source/glsl/log.h"
#include "variants/source/glsl/named_constants.h"
#include "variants/source/glsl/parts/parts.h"
#include "variants/source/glsl/pass_glsl.h"

#include <string.h>

// The constants that we declare have ids from here up, clear of those that shaders choose.
#define FIRST_CONSTANT_ID 1000

static void declare_constant(const tw_stage_input *input, uint32_t index, tw_text *text) {
    const tw_keyword *keyword = &input->shader->keywords.items[index];
    bool is_flag = keyword->kind == TW_KEYWORD_FLAG;
    // A macro that stands for itself changes no code, and is an error in any #if that reaches it.
    tw_append(text, "#define %s %s\n", keyword->name, keyword->name);
    if (!tw_table_find(&input->tree->constants, tw_hash_string(keyword->name)))
        tw_append(text, "layout(constant_id = %u) const %s %s = %s(%d);\n",
                  FIRST_CONSTANT_ID + index, is_flag ? "bool" : "highp int", keyword->name,
                  is_flag ? "bool" : "int",
                  (int32_t)tw_constant_bits(keyword->kind, keyword->values.items[0]));
}

static const char *text_with_constants(tw_arena *arena, const tw_stage_input *input) {
    const tw_file *file = input->tree->files.items[0].file;
    if (!*input->constants || !file->version_line)
        return file->compiled;
    return tw_format(arena, "%.*s\n%s#line %u%s", (int)file->version_end, file->compiled,
                     input->constants, file->version_line + 1, file->compiled + file->version_end);
}

static bool prepare(const tw_build_context *context, const tw_shader_use *use,
                    tw_stage_input *input) {
    // Vulkan 1.1's SPIR-V runs everywhere, and only these need more.
    input->needs_vulkan_1_2 =
        context->options->platform->vulkan_version >= VK_API_VERSION_1_2 &&
        (tw_stages[input->stage].shader_bit > VK_SHADER_STAGE_COMPUTE_BIT ||
         tw_table_find(&input->tree->names, tw_hash_string("rayQueryEXT")) ||
         tw_table_find(&input->tree->names, tw_hash_string("GL_EXT_mesh_shader")) ||
         tw_table_find(&input->tree->names, tw_hash_string("GL_EXT_shared_memory_block")));
    tw_text constants = {context->arena};
    for (uint32_t i = 0; i < input->constant_keywords.count; i++)
        declare_constant(input, input->constant_keywords.items[i], &constants);
    input->constants = tw_text_string(&constants);
    input->main_text = text_with_constants(context->arena, input);
    if (input->tree->includes_pass_glsl)
        input->pass_header = tw_generate_pass_glsl(context->arena, input, use->interface);
    return true;
}

static tw_preprocessed preprocess(tw_arena *arena, const tw_compilation *compilation) {
    tw_glslang_output output = tw_glslang_preprocess(arena, compilation);
    tw_preprocessed result = {.messages = output.messages};
    if (!output.text) {
        if (!result.messages.failure)
            result.messages.failure =
                tw_find_tested_constant(arena, compilation, output.messages.log);
        return result;
    }
    result.messages.failure = tw_find_numbered_name(arena, compilation->input, output.text);
    if (result.messages.failure)
        return result;
    result.text = output.text;
    result.key =
        compilation->input->debug ? tw_hash_string(output.text) : tw_hash_preprocessed(output.text);
    return result;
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
    tw_arena scratch = {0};
    const char *text = tw_glslang_preprocess(&scratch, compilation).text;
    tw_table declarations =
        tw_find_declarations(&scratch, compilation->input->tree, text ? text : "");
    const tw_declaration *declaration = tw_declaration_named(&declarations, name);
    tw_location at = {0};
    if (declaration && declaration->source)
        at = tw_find_in_line(declaration->source, declaration->line, name);
    tw_arena_free(&scratch);
    return at;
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
    .version = tw_glslang_version,
    .open = tw_open_glslang,
    .close = tw_close_glslang,
    .load = tw_load_tree,
    .prepare = prepare,
    .preprocess = preprocess,
    .compile = compile,
    .in_parts = &tw_glsl_part_compiler,
    .explain = tw_explain_glslang_log,
    .report_warnings = tw_report_glslang_warnings,
    .locate_declaration = locate_declaration,
    .locate_atomic = locate_atomic,
};

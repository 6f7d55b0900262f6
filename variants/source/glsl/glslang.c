#include "variants/source/glsl/glslang.h"

#include "support/text.h"
#include "variants/source/messages.h"

#include <errno.h>
#include <glslang/build_info.h>
#include <shaderc/shaderc.h>
#include <string.h>

typedef struct includer {
    tw_arena *arena;
    const tw_stage_input *input;
    bool *included; // by the tree's files
    uint32_t count;
    const tw_failure *failure;
} includer;

static shaderc_include_result *give(includer *context, const char *name, const char *text) {
    shaderc_include_result result = {name, strlen(name), text, strlen(text)};
    return tw_copy(context->arena, &result, sizeof result);
}

static shaderc_include_result *refuse(includer *context, const tw_failure *failure) {
    context->failure = context->failure ? context->failure : failure;
    return give(context, "", "write the file's name out, in quotes or angle brackets");
}

static const tw_failure *explain_missing(includer *context, const tw_file *from,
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

// Every file is in memory already, and was hashed into the input's key.
static shaderc_include_result *include_file(void *argument, const char *spelling, int type,
                                            const char *from_name, size_t depth) {
    includer *context = argument;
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
    if (include->is_pass_glsl)
        return give(context, TW_PASS_GLSL, context->input->pass_header);
    if (!include->file)
        return refuse(context, explain_missing(context, from, include));
    return give(context, tw_tree_entry(tree, include->file)->name,
                tw_text_to_include(tree, include->file, context->included));
}

static void release_include(void *context, shaderc_include_result *result) {
    (void)context;
    (void)result; // it is in the arena
}

static shaderc_compile_options_t make_options(includer *context, bool lines) {
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           context->input->needs_vulkan_1_2
                                               ? shaderc_env_version_vulkan_1_2
                                               : shaderc_env_version_vulkan_1_1);
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
    shaderc_compile_options_set_auto_map_locations(options, true);
    shaderc_compile_options_set_include_callbacks(options, include_file, release_include, context);
    if (lines)
        shaderc_compile_options_set_generate_debug_info(options);
    return options;
}

static void add_macros(tw_defines macros, shaderc_compile_options_t options) {
    for (uint32_t i = 0; i < macros.count; i++)
        shaderc_compile_options_add_macro_definition(
            options, macros.items[i].name, strlen(macros.items[i].name), macros.items[i].value,
            strlen(macros.items[i].value));
}

// False if the stage has none.
static bool find_kind(tw_stage stage, shaderc_shader_kind *kind) {
    static const struct {
        VkShaderStageFlagBits bit;
        shaderc_shader_kind kind;
    } kinds[] = {
        {VK_SHADER_STAGE_VERTEX_BIT, shaderc_vertex_shader},
        {VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, shaderc_tess_control_shader},
        {VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, shaderc_tess_evaluation_shader},
        {VK_SHADER_STAGE_GEOMETRY_BIT, shaderc_geometry_shader},
        {VK_SHADER_STAGE_FRAGMENT_BIT, shaderc_fragment_shader},
        {VK_SHADER_STAGE_COMPUTE_BIT, shaderc_compute_shader},
    };
    for (size_t i = 0; i < TW_COUNT(kinds); i++)
        if (kinds[i].bit == tw_stages[stage].shader_bit) {
            *kind = kinds[i].kind;
            return true;
        }
    return false;
}

const char *tw_main_text(tw_arena *arena, const tw_stage_input *input) {
    const tw_file *file = input->tree->files.items[0].file;
    if (!*input->constants || !file->version_line)
        return file->compiled;
    return tw_format(arena, "%.*s\n%s#line %u%s", (int)file->version_end, file->compiled,
                     input->constants, file->version_line + 1, file->compiled + file->version_end);
}

typedef enum task { PREPROCESS, COMPILE, COMPILE_PART } task;

static tw_glslang_output run(tw_arena *arena, const tw_compilation *compilation,
                             const char *preprocessed, task wanted) {
    const bool compile = wanted != PREPROCESS;
    const tw_stage_input *input = compilation->input;
    shaderc_shader_kind kind;
    if (!find_kind(input->stage, &kind))
        return (tw_glslang_output){.messages.log =
                                       tw_format(arena, "a %s stage cannot be compiled from GLSL",
                                                 tw_stages[input->stage].key)};
    includer context = {arena, input, TW_NEW(arena, bool, input->tree->files.count)};
    shaderc_compile_options_t options =
        make_options(&context, input->lines && wanted != COMPILE_PART);
    if (!preprocessed)
        add_macros(compilation->macros, options);
    const char *text = preprocessed ? preprocessed : tw_main_text(arena, input);
    shaderc_compilation_result_t result =
        (compile ? shaderc_compile_into_spv : shaderc_compile_into_preprocessed_text)(
            ((tw_glsl_compiler *)input->compiler)->shaderc, text, strlen(text), kind,
            input->tree->files.items[0].name, "main", options);
    const char *log = shaderc_result_get_error_message(result);
    tw_glslang_output output = {
        .messages = {*log ? tw_format(arena, "%s", log) : NULL, context.failure}};
    if (shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success) {
        size_t size = shaderc_result_get_length(result);
        void *bytes = tw_copy(arena, shaderc_result_get_bytes(result), size);
        if (compile)
            output.words = (tw_words){bytes, (uint32_t)(size / sizeof(uint32_t))};
        else
            output.text = bytes;
    }
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    return output;
}

tw_glslang_output tw_glslang_preprocess(tw_arena *arena, const tw_compilation *compilation) {
    return run(arena, compilation, NULL, PREPROCESS);
}

tw_glslang_output tw_glslang_compile(tw_arena *arena, const tw_compilation *compilation,
                                     const char *preprocessed) {
    return run(arena, compilation, preprocessed, COMPILE);
}

tw_glslang_output tw_glslang_compile_part(tw_arena *arena, const tw_compilation *compilation,
                                          const char *text) {
    return run(arena, compilation, text, COMPILE_PART);
}

const char *tw_glslang_preprocess_text(tw_arena *arena, const tw_compilation *compilation,
                                       const char *text) {
    return run(arena, compilation, text, PREPROCESS).text;
}

const char *tw_glslang_version(tw_arena *arena) {
    return tw_format(arena, "glslang %d.%d.%d", GLSLANG_VERSION_MAJOR, GLSLANG_VERSION_MINOR,
                     GLSLANG_VERSION_PATCH);
}

void *tw_open_glslang(void) {
    tw_arena arena = {0};
    tw_glsl_compiler *compiler = TW_NEW(&arena, tw_glsl_compiler, 1);
    *compiler = (tw_glsl_compiler){shaderc_compiler_initialize(), .arena = arena};
    pthread_mutex_init(&compiler->lock, NULL);
    return compiler;
}

void tw_close_glslang(void *opened) {
    tw_glsl_compiler *compiler = opened;
    shaderc_compiler_release(compiler->shaderc);
    pthread_mutex_destroy(&compiler->lock);
    tw_arena arena = compiler->arena; // the compiler is in it
    tw_arena_free(&arena);
}

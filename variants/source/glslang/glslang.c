#include "variants/source/glslang/glslang.h"

#include "support/text.h"
#include "variants/model/keywords.h"
#include "variants/source/glslang/includes.h"

#include <glslang/build_info.h>
#include <shaderc/shaderc.h>
#include <string.h>

static void release_include(void *context, shaderc_include_result *result) {
    (void)context;
    (void)result; // it is in the arena
}

static shaderc_compile_options_t make_options(tw_includer *context, bool lines) {
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           context->input->needs_vulkan_1_2
                                               ? shaderc_env_version_vulkan_1_2
                                               : shaderc_env_version_vulkan_1_1);
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
    shaderc_compile_options_set_auto_map_locations(options, true);
    shaderc_compile_options_set_include_callbacks(options, tw_include_file, release_include,
                                                  context);
    if (context->input->foreign)
        shaderc_compile_options_set_source_language(options, shaderc_source_language_hlsl);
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
        {VK_SHADER_STAGE_TASK_BIT_EXT, shaderc_task_shader},
        {VK_SHADER_STAGE_MESH_BIT_EXT, shaderc_mesh_shader},
        {VK_SHADER_STAGE_RAYGEN_BIT_KHR, shaderc_raygen_shader},
        {VK_SHADER_STAGE_MISS_BIT_KHR, shaderc_miss_shader},
        {VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, shaderc_closesthit_shader},
        {VK_SHADER_STAGE_ANY_HIT_BIT_KHR, shaderc_anyhit_shader},
        {VK_SHADER_STAGE_INTERSECTION_BIT_KHR, shaderc_intersection_shader},
        {VK_SHADER_STAGE_CALLABLE_BIT_KHR, shaderc_callable_shader},
    };
    for (size_t i = 0; i < TW_COUNT(kinds); i++)
        if (kinds[i].bit == tw_stages[stage].shader_bit) {
            *kind = kinds[i].kind;
            return true;
        }
    return false;
}

// The constants that we declare have ids from here up, clear of those that shaders choose.
#define FIRST_CONSTANT_ID 1000

void tw_declare_constants(tw_text *text, const tw_stage_input *input) {
    TW_EACH (const uint32_t, index, input->constant_keywords) {
        const tw_keyword *keyword = &input->shader->keywords.items[*index];
        const bool is_flag = keyword->kind == TW_KEYWORD_FLAG;
        const int32_t value = (int32_t)tw_constant_bits(keyword->kind, keyword->values.items[0]);
        // A macro that stands for itself changes no code, and is an error in any #if that reaches
        // it.
        tw_append(text, "#define %s %s\n", keyword->name, keyword->name);
        if (tw_table_find(&input->tree->constants, tw_hash_string(keyword->name)))
            continue;
        if (input->foreign)
            tw_append(text, "[[vk::constant_id(%u)]] const ", FIRST_CONSTANT_ID + *index);
        else
            tw_append(text, "layout(constant_id = %u) const %s", FIRST_CONSTANT_ID + *index,
                      is_flag ? "" : "highp ");
        tw_append(text, "%s %s = %s;\n", is_flag ? "bool" : "int", keyword->name,
                  !is_flag ? tw_format(text->arena, "int(%d)", value)
                  : value  ? "true"
                           : "false");
    }
}

const char *tw_main_text(tw_arena *arena, const tw_stage_input *input) {
    const tw_file *file = input->tree->files.items[0].file;
    if (!*input->constants || (!file->version_line && !input->foreign))
        return file->compiled;
    return tw_format(arena, "%.*s\n%s#line %u%s%s", (int)file->version_end, file->compiled,
                     input->constants, file->version_line + 1, file->version_line ? "" : "\n",
                     file->compiled + file->version_end);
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
    tw_includer context = tw_start_includer(arena, input);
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
    compiler->lock = (tw_lock)TW_LOCK_INIT;
    return compiler;
}

void tw_close_glslang(void *opened) {
    tw_glsl_compiler *compiler = opened;
    shaderc_compiler_release(compiler->shaderc);
    tw_arena arena = compiler->arena; // the compiler is in it
    tw_arena_free(&arena);
}

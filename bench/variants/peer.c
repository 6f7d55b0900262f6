#include "bench/variants/peer.h"

#include "support/files.h"
#include "support/text.h"

#include <shaderc/shaderc.h>
#include <stdlib.h>
#include <string.h>

static shaderc_compiler_t compiler;

void bench_open_peer(void) {
    compiler = compiler ? compiler : shaderc_compiler_initialize();
}

static shaderc_include_result *include_file(void *arena, const char *name, int type,
                                            const char *from, size_t depth) {
    (void)type;
    (void)depth;
    const tw_source *file = tw_try_source(arena, tw_path_beside(arena, from, name));
    shaderc_include_result result = {file->path, strlen(file->path), file->text, file->size};
    return tw_copy(arena, &result, sizeof result);
}

static void release_include(void *arena, shaderc_include_result *result) {
    (void)arena;
    (void)result;
}

static void add_macros(tw_arena *arena, const tw_built_shader *shader, const tw_variant *variant,
                       shaderc_compile_options_t options) {
    for (uint32_t i = 0; i < shader->keywords.count; i++) {
        const tw_built_keyword *keyword = &shader->keywords.items[i];
        tw_define macro = {keyword->name, keyword->values.items[variant->values[i]]};
        if (keyword->kind == TW_KEYWORD_NAMED)
            macro = (tw_define){tw_format(arena, "%s_%s", macro.name, macro.value), "1"};
        else if (keyword->kind != TW_KEYWORD_INTEGER && !variant->values[i])
            continue;
        shaderc_compile_options_add_macro_definition(options, macro.name, strlen(macro.name),
                                                     macro.value, strlen(macro.value));
    }
}

tw_module bench_compile_as_peer(tw_arena *arena, const tw_built_shader *shader,
                                const tw_variant *variant, tw_stage stage) {
    const tw_source *source = tw_try_source(arena, shader->declaration->paths[stage]);
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_optimization_level(options, shaderc_optimization_level_performance);
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_1);
    shaderc_compile_options_set_include_callbacks(options, include_file, release_include, arena);
    add_macros(arena, shader, variant, options);
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, source->text, source->size,
        stage == TW_VERTEX ? shaderc_vertex_shader : shaderc_fragment_shader, source->path, "main",
        options);
    const size_t size = shaderc_result_get_length(result);
    if (!size) {
        fputs(shaderc_result_get_error_message(result), stderr);
        exit(1);
    }
    const tw_module module = {tw_copy(arena, shaderc_result_get_bytes(result), size),
                              (uint32_t)(size / sizeof(uint32_t)), stage};
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    return module;
}

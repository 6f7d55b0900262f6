#include "variants/source/hlsl/hlsl.h"

#include "support/names.h"
#include "support/text.h"
#include "variants/source/glslang/glslang.h"
#include "variants/source/glslang/includes.h"
#include "variants/source/glslang/log.h"
#include "variants/source/glslang/preprocess.h"
#include "variants/source/hlsl/bridge.h"
#include "variants/source/hlsl/declarations.h"
#include "variants/source/hlsl/pass_hlsl.h"
#include "variants/source/hlsl/respell.h"
#include "variants/source/messages.h"

#include <string.h>

static bool is_drawn_by_scene(const tw_shader_use *use) {
    TW_EACH (const tw_pass, pass, use->frame->passes)
        TW_EACH (const uint32_t, index, pass->shaders)
            if (pass->action == TW_ACTION_DRAW && &use->frame->shaders.items[*index] == use->shader)
                return true;
    return false;
}

// A stage in another language knows no semantics, and expects the order of declaration.
static bool has_other_language(const tw_stage_input *input) {
    const char *own = strrchr(input->shader->paths[input->stage], '.');
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const char *path = input->shader->paths[stage], *other = path ? strrchr(path, '.') : NULL;
        if (path && tw_stages[stage].bind_point == tw_stages[input->stage].bind_point &&
            (!own || !other || strcmp(own, other) != 0))
            return true;
    }
    return false;
}

static bool states_locations(const tw_stage_input *input) {
    TW_EACH (const tw_tree_file, entry, input->tree->files)
        if (strstr(entry->file->source.text, "vk::location"))
            return true;
    return false;
}

tw_foreign_module *tw_describe_hlsl(const tw_build_context *context, const tw_shader_use *use,
                                    const tw_stage_input *input) {
    const tw_foreign_module module = {
        input->stage,
        input->shader->entries[input->stage],
        context->options->platform->vulkan_version,
        .has_semantics = true,
        .has_locations = states_locations(input) || has_other_language(input),
        .is_drawn_by_scene = input->stage == TW_VERTEX && is_drawn_by_scene(use),
        .feeds_rasterizer = input->stage == TW_VERTEX && !input->shader->paths[TW_TESS_CONTROL] &&
                            !input->shader->paths[TW_GEOMETRY]};
    return tw_copy(context->arena, &module, sizeof module);
}

// As in engines for phones. A shader may have its own idea of `half`.
static void relax_halves(tw_text *text, const tw_stage_input *input) {
    static const char *const shapes[] = {"", "1", "2", "3", "4"}; // glslang relaxes no matrix
    for (size_t i = 0; i < TW_COUNT(shapes); i++) {
        const char *name = tw_format(text->arena, "half%s", shapes[i]);
        bool is_own = tw_table_find(&input->tree->macros, tw_hash_string(name));
        TW_EACH (const tw_define, macro, input->macros)
            is_own |= !strcmp(macro->name, name);
        if (!is_own && tw_input_mentions(input, name))
            tw_append(text, "#define %s min16float%s\n", name, shapes[i]);
    }
}

static bool prepare(const tw_build_context *context, const tw_shader_use *use,
                    tw_stage_input *input) {
    tw_arena *arena = context->arena;
    if (tw_stages[input->stage].shader_bit > VK_SHADER_STAGE_COMPUTE_BIT) {
        tw_report_hint(context->diagnostics, input->shader->paths_at[input->stage],
                       "give DXC or Slang with --compiler", TW_MESSAGE_STAGE_NOT_IN_HLSL,
                       tw_stages[input->stage].key);
        return false;
    }
    tw_foreign_module *module = tw_describe_hlsl(context, use, input);
    module->is_raw_hlsl = true;
    input->foreign = module;
    tw_text text = {arena};
    if (tw_strings_find(context->options->platform->tags, "mobile") != TW_NONE)
        relax_halves(&text, input);
    tw_declare_constants(&text, input);
    input->constants = tw_text_string(&text);
    if (input->tree->includes_pass_header)
        input->pass_header = tw_generate_pass_hlsl(arena, input, use->interface);
    return true;
}

typedef struct run {
    tw_includer includer; // first, since the bridge has one context for both callbacks
    tw_front_end_output output;
} run;

// These are about attributes that mean nothing in Vulkan, or that the bindings say already.
static bool is_idle_warning(const char *line) {
    return strstr(line, "'RootSignature' : unrecognized") ||
           strstr(line, "'combinedImageSampler' : unrecognized") ||
           strstr(line, "attribute does not apply to entry point"); // as is said of maxtessfactor
}

// From "ERROR: NAME:LINE: TEXT" to shaderc's "NAME:LINE: error: TEXT".
static const char *as_shaderc_log(tw_arena *arena, const char *log) {
    tw_text text = {arena};
    for (const char *line = log; *(line += strspn(line, "\n")); line += strcspn(line, "\n")) {
        const bool is_error = !strncmp(line, "ERROR: ", strlen("ERROR: "));
        if (!is_error && (strncmp(line, "WARNING: ", strlen("WARNING: ")) != 0 ||
                          is_idle_warning(tw_copy(arena, line, strcspn(line, "\n")))))
            continue;
        const char *rest = strchr(line, ' ') + 1, *colon = rest + strcspn(rest, ":\n");
        const size_t digits = *colon == ':' ? strspn(colon + 1, "0123456789") : 0;
        const char *message = digits && colon[digits + 1] == ':' ? colon + digits + 3 : rest;
        const char *end = message + strcspn(message, "\n");
        // The linker names its functions on the next line, each with its parameters' types.
        const char *subject =
            strncmp(end, "\n    ", strlen("\n    ")) ? "" : end + strlen("\n    ");
        tw_append(&text, "%.*s: %s: %.*s%s%.*s\n", message > rest ? (int)(message - rest) - 2 : 0,
                  rest, is_error ? "error" : "warning", (int)(end - message), message,
                  end[-1] == ' ' ? "" : " ", (int)strcspn(subject, "(\n"), subject);
    }
    return text.size ? text.data : NULL;
}

const tw_failure *tw_fail_for_lack_of_entry(tw_arena *arena, const tw_stage_input *input) {
    return tw_fail(
        arena, tw_tree_location(input->tree), "name the function, as in {file: FILE, entry: NAME}",
        TW_MESSAGE_NO_ENTRY_FUNCTION, input->foreign->entry ? input->foreign->entry : "main",
        tw_stages[input->stage].key);
}

static void keep_result(void *context, const uint32_t *words, size_t count, const char *log) {
    run *own = context;
    tw_arena *arena = own->includer.arena;
    const tw_stage_input *input = own->includer.input;
    own->output.messages =
        (tw_front_end_messages){as_shaderc_log(arena, log), own->includer.failure};
    if (count && strstr(log, "Entry point not found"))
        own->output.messages.failure = tw_fail_for_lack_of_entry(arena, input);
    else if (count)
        own->output.words =
            (tw_words){tw_copy(arena, words, count * sizeof *words), (uint32_t)count};
}

static tw_front_end_output compile(tw_arena *arena, const tw_compilation *compilation,
                                   const char *preprocessed) {
    const tw_stage_input *input = compilation->input;
    run own = {tw_start_includer(arena, input)};
    const char *name = input->tree->files.items[0].name;
    const char *text = preprocessed ? preprocessed : tw_glslang_preprocess(arena, compilation).text;
    const tw_respelled_hlsl respelled = tw_respell_hlsl(arena, name, text ? text : "");
    tw_text preamble = {arena};
    TW_EACH (const tw_define, macro, compilation->macros)
        tw_append(&preamble, "#define %s %s\n", macro->name, macro->value);
    tw_compile_hlsl(
        &(tw_hlsl_job){name, respelled.text ? respelled.text : tw_main_text(arena, input),
                       respelled.text ? "" : tw_text_string(&preamble),
                       input->foreign->entry ? input->foreign->entry : "main",
                       tw_stages[input->stage].shader_bit, input->needs_vulkan_1_2, input->lines,
                       respelled.is_direct3d_9, tw_include_file, keep_result, &own});
    if (own.output.words.count && preprocessed)
        own.output.declarations = tw_find_hlsl_declarations(arena, input->tree, preprocessed);
    return own.output;
}

static tw_location locate_declaration(const tw_compilation *compilation, const char *name) {
    return tw_locate_in_preprocessed(compilation, name, tw_find_hlsl_declarations);
}

const tw_front_end tw_hlsl_front_end = {
    .name = "HLSL",
    .extension = ".hlsl",
    .open = tw_open_glslang,
    .close = tw_close_glslang,
    .load = tw_load_tree,
    .prepare = prepare,
    .preprocess = tw_preprocess_with_glslang,
    .compile = compile,
    .explain = tw_explain_glslang_log,
    .report_warnings = tw_report_glslang_warnings,
    .locate_declaration = locate_declaration,
};

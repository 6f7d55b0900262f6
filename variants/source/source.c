#include "variants/source/source.h"

#include "support/paths.h"
#include "support/sort.h"
#include "support/text.h"
#include "variants/model/keywords.h"
#include "variants/source/conditions.h"
#include "variants/source/external/external.h"
#include "variants/source/glsl/glsl.h"
#include "variants/source/glslang/glslang.h"
#include "variants/source/hlsl/hlsl.h"
#include "variants/source/macros.h"
#include "variants/source/ready.h"
#include "variants/source/word_values.h"

#include <assert.h>
#include <string.h>

// The first is for what `--compiler` names, and the last for any other extension.
static const tw_front_end *const languages[] = {&tw_external_front_end, &tw_hlsl_front_end,
                                                &tw_ready_front_end, &tw_glsl_front_end};

struct tw_front_ends {
    const tw_build_context *context;
    tw_source_files files;
    void *compilers[TW_COUNT(languages)];
};

// Some drivers draw every view of a clipped triangle into the first layer, so multiview gets a
// quad that needs no clipping.
static const char fullscreen_text[] =
    "#version 450\n"
    "layout(location = 0) out vec2 uv;\n"
    "void main() {\n"
    "#if TW_VIEW_COUNT > 1\n"
    "    vec2 corner = vec2((ivec2(0x32, 0x2C) >> gl_VertexIndex) & 1);\n"
    "#else\n"
    "    vec2 corner = vec2(ivec2(gl_VertexIndex << 1, gl_VertexIndex) & 2);\n"
    "#endif\n"
    "    uv = corner;\n"
    "    gl_Position = vec4(corner * 2.0 - 1.0, TW_FAR_DEPTH, 1.0);\n"
    "}\n";
static const tw_source fullscreen_source = {"<fullscreen.vert>", fullscreen_text,
                                            sizeof fullscreen_text - 1};

uint32_t tw_fullscreen_vertices(const tw_pass_interface *interface) {
    return interface->views > 1 ? 6 : 3;
}

tw_front_ends *tw_open_front_ends(const tw_build_context *context) {
    tw_front_ends *front_ends = TW_NEW(context->arena, tw_front_ends, 1);
    *front_ends = (tw_front_ends){context, {context->arena, context->options->include_folders}};
    for (size_t i = 0; i < TW_COUNT(languages); i++)
        front_ends->compilers[i] = languages[i]->open ? languages[i]->open() : NULL;
    return front_ends;
}

void tw_close_front_ends(tw_front_ends *front_ends) {
    for (size_t i = 0; i < TW_COUNT(languages); i++)
        if (languages[i]->close)
            languages[i]->close(front_ends->compilers[i]);
}

const char *tw_front_end_versions(tw_arena *arena) {
    return tw_glslang_version(arena);
}

// An index into `languages`.
static size_t language_of(const tw_front_ends *front_ends, const char *path) {
    if (tw_compiler_for(front_ends->context->options, path))
        return 0;
    size_t i = 1;
    while (i + 1 < TW_COUNT(languages) && !tw_has_extension(path, languages[i]->extension))
        i++;
    return i;
}

const tw_source_tree *tw_load_stage(tw_front_ends *front_ends, const tw_shader *shader,
                                    tw_stage stage) {
    return languages[language_of(front_ends, shader->paths[stage])]->load(
        &front_ends->files, front_ends->context->diagnostics, shader->paths_at[stage],
        shader->paths[stage]);
}

// Those that a stage can't mean stay out of its key, so that passes share their work.
static void find_ties(tw_arena *arena, const tw_shader_use *use, tw_stage_input *input) {
    const tw_pass_interface *interface = use->interface;
    const tw_pass *pass = use->pass;
    tw_ties ties = {input->stage, interface->set, interface->views,
                    pass->action == TW_ACTION_FULLSCREEN && !use->shader->paths[TW_VERTEX] &&
                        !pass->has_area};
    tw_hash *key = &input->intake_key;
    TW_EACH (const tw_binding, binding, interface->bindings) {
        const char *name = binding->binds;
        *TW_PUSH(arena, &ties.bindings) = *binding;
        if (!(name && tw_input_mentions(input, tw_copy(arena, name, strcspn(name, ".@")))) &&
            !(input->tree->includes_pass_header && (input->foreign || binding->was_sampled) &&
              tw_input_mentions(input, binding->identifier)))
            continue;
        const uint32_t numbers[] = {ties.set, ties.views, ties.has_fullscreen_uv,
                                    ties.bindings.count};
        tw_mix_bytes(key, numbers, sizeof numbers);
        tw_mix_binding(key, binding);
    }
    if (!tw_same_hash(*key, (tw_hash){0}))
        input->ties = tw_copy(arena, &ties, sizeof ties);
}

static void mix_foreign(tw_hash *key, const tw_foreign_module *module) {
    const uint32_t fields[] = {module->has_locations, module->is_drawn_by_scene,
                               module->feeds_rasterizer};
    tw_mix_string(key, module->entry);
    tw_mix_bytes(key, fields, sizeof fields);
}

// Vulkan 1.1's SPIR-V runs everywhere, and only these need more.
static bool needs_vulkan_1_2(const tw_build_context *context, const tw_stage_input *input) {
    return context->options->platform->vulkan_version >= VK_API_VERSION_1_2 &&
           (tw_stages[input->stage].shader_bit > VK_SHADER_STAGE_COMPUTE_BIT ||
            tw_table_find(&input->tree->names, tw_hash_string("rayQueryEXT")) ||
            tw_table_find(&input->tree->names, tw_hash_string("GL_EXT_mesh_shader")) ||
            tw_table_find(&input->tree->names, tw_hash_string("GL_EXT_shared_memory_block")));
}

static tw_hash key_of(const tw_stage_input *input) {
    tw_hash key = tw_hash_string(input->front_end->name);
    tw_mix_string(&key, tw_stages[input->stage].key);
    tw_mix_number(&key, input->lines + 2u * input->in_parts);
    bool sees_layout = input->debug || tw_input_mentions(input, "__LINE__") ||
                       tw_input_mentions(input, "__FILE__");
    tw_mix_hash(&key, sees_layout ? input->tree->exact : input->tree->meaning);
    tw_mix_string(&key, input->constants);
    for (uint32_t i = 0; i < input->constant_keywords.count; i++) {
        const tw_keyword *keyword =
            &input->shader->keywords.items[input->constant_keywords.items[i]];
        if (keyword->kind == TW_KEYWORD_NAMED)
            tw_mix_string(&key, keyword->name);
    }
    tw_mix_string(&key, input->pass_header);
    tw_mix_hash(&key, input->tool);
    tw_mix_hash(&key, input->intake_key);
    return key;
}

// It goes by what the description says, so that a variant's code is the same whichever are built.
static bool has_many_variants(const tw_stage_input *input) {
    uint32_t count = 1;
    for (uint32_t i = 0; i < input->shader->keywords.count && count < TW_VARIANTS_FOR_PARTS; i++)
        count *= input->varies[i] ? input->shader->keywords.items[i].values.count : 1;
    return count >= TW_VARIANTS_FOR_PARTS;
}

static bool check_conditions(const tw_build_context *context, const tw_shader_use *use,
                             tw_stage_input *input) {
    if (!tw_check_conditions(context, input) || !tw_number_words(context, input, use->pass))
        return false;
    if (use->pass)
        tw_check_queries(context, use, input);
    return true;
}

const tw_stage_input *tw_prepare_stage(tw_front_ends *front_ends, const tw_shader_use *use,
                                       tw_stage stage) {
    const tw_build_context *context = front_ends->context;
    const tw_shader *shader = use->shader;
    bool built_in = !shader->paths[stage], debug = context->options->debug;
    assert(!built_in || stage == TW_VERTEX);
    size_t language =
        language_of(front_ends, built_in ? fullscreen_source.path : shader->paths[stage]);
    tw_stage_input *input = TW_NEW(context->arena, tw_stage_input, 1);
    *input = (tw_stage_input){
        .stage = stage,
        .shader = shader,
        .front_end = languages[language],
        .compiler = front_ends->compilers[language],
        .files = &front_ends->files,
        .tree = built_in ? tw_tree_of_source(&front_ends->files, &fullscreen_source)
                         : tw_load_stage(front_ends, shader, stage),
        .built_in = built_in,
        .lines = debug || ((shader->unroll.count || context->options->keeps_lines) && !built_in),
        .debug = debug,
    };
    if (!input->tree)
        return NULL;
    tw_define_stage_macros(context, use, input);
    if (!built_in && !input->tree->ready.count && !check_conditions(context, use, input))
        return NULL;
    tw_add_keywords(context->arena, input);
    input->in_parts = input->front_end->in_parts && !debug && has_many_variants(input);
    input->needs_vulkan_1_2 = needs_vulkan_1_2(context, input);
    if (!input->front_end->prepare(context, use, input))
        return NULL;
    if (use->interface && !built_in)
        find_ties(context->arena, use, input);
    input->pass_set = use->interface && (input->ties || input->tree->includes_pass_header)
                          ? use->interface->set
                          : TW_NONE;
    if (input->foreign)
        mix_foreign(&input->intake_key, input->foreign);
    input->key = key_of(input);
    return input;
}

static int compare_strings(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

tw_strings tw_files_read(tw_front_ends *front_ends) {
    tw_strings paths = front_ends->files.paths;
    tw_stable_sort(paths.items, paths.count, sizeof *paths.items, compare_strings);
    return paths;
}

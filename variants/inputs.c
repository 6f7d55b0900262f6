#include "variants/inputs.h"

#include "support/names.h"
#include "variants/messages.h"
#include "variants/select.h"
#include "variants/tokens.h"
#include "variants/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// The constants that we declare have ids from here up, clear of those that shaders choose.
#define FIRST_CONSTANT_ID 1000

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

uint32_t tw_constant_bits(tw_keyword_kind kind, const char *value) {
    // A named value's number comes from its name, so that it is the same whatever overrides strip.
    if (kind == TW_KEYWORD_NAMED)
        return (uint32_t)tw_hash_string(value).low & INT32_MAX;
    return (uint32_t)strtoll(value, NULL, 10);
}

bool tw_takes_packed_value(const tw_global *constant, tw_keyword_kind kind) {
    return constant->bits == 32 || (constant->bits == 1 && kind == TW_KEYWORD_FLAG);
}

bool tw_input_mentions(const tw_stage_input *input, const char *name) {
    size_t length = strlen(name);
    // A name made by pasting starts with one that is written out.
    for (size_t start = input->pastes ? 1 : length; start <= length; start++) {
        tw_hash key = tw_hash_bytes(name, start);
        if (tw_table_find(&input->tree->names, key) || tw_table_find(&input->names_in_macros, key))
            return true;
    }
    return input->tree->irregular;
}

// The values of `defines` are source text too.
static void scan_macros(tw_arena *arena, tw_stage_input *input) {
    input->pastes = input->tree->pastes;
    for (uint32_t i = 0; i < input->macros.count; i++) {
        tw_lexer lexer = {input->macros.items[i].value, .line_started = true};
        for (tw_token token; (token = tw_next_token(&lexer)).kind;) {
            input->pastes |= tw_token_is(token, "#");
            if (token.kind == TW_TOKEN_NAME)
                tw_table_add(arena, &input->names_in_macros,
                             tw_hash_bytes(token.text, token.length), input);
        }
    }
}

// A later definition replaces an earlier one.
static void define(tw_arena *arena, tw_defines *macros, const char *name, const char *value) {
    uint32_t i = 0;
    while (i < macros->count && strcmp(macros->items[i].name, name) != 0)
        i++;
    *(i < macros->count ? &macros->items[i] : TW_PUSH(arena, macros)) =
        (tw_define){name, value ? value : "1"};
}

static void define_number(tw_arena *arena, tw_defines *macros, const char *name, uint32_t value) {
    define(arena, macros, name, tw_format(arena, "%u", value));
}

// Defines PREFIX_name as 1, with the name both as written and in capitals.
static void define_label(tw_arena *arena, tw_defines *macros, const char *prefix,
                         const char *name) {
    char *written = tw_format(arena, "%s_%s", prefix, name);
    char *capitals = tw_format(arena, "%s", written);
    for (size_t i = 0; written[i]; i++) {
        written[i] = tw_is_name_character(written[i]) ? written[i] : '_';
        capitals[i] = (char)toupper(written[i]);
    }
    define(arena, macros, written, "1");
    define(arena, macros, capitals, "1");
}

static void define_platform(tw_arena *arena, tw_defines *macros, const tw_platform *platform) {
    define_label(arena, macros, "TW_PLATFORM", platform->name);
    for (uint32_t i = 0; i < platform->tags.count; i++)
        define_label(arena, macros, "TW_TAG", platform->tags.items[i]);
    define_number(arena, macros, "TW_MOBILE", tw_strings_find(platform->tags, "mobile") != TW_NONE);
    define_number(arena, macros, "TW_TILER", tw_strings_find(platform->tags, "tiler") != TW_NONE);
    define_number(arena, macros, "TW_FLOAT16", platform->float16);
    define_number(arena, macros, "TW_SUBGROUPS", platform->subgroups);
}

static void define_pass(tw_arena *arena, tw_defines *macros, const tw_pass *pass,
                        const tw_pass_interface *interface) {
    define_number(arena, macros, "TW_COLOR_COUNT", pass ? interface->outputs.count : 1);
    define_number(arena, macros, "TW_VIEW_COUNT", pass && interface->views ? interface->views : 1);
    define_number(arena, macros, "TW_SAMPLE_COUNT",
                  pass && interface->samples ? interface->samples : 1);
    bool reversed = pass && (pass->state.depth_compare == VK_COMPARE_OP_GREATER ||
                             pass->state.depth_compare == VK_COMPARE_OP_GREATER_OR_EQUAL);
    define(arena, macros, "TW_FAR_DEPTH", reversed ? "0.0" : "1.0");
    if (!pass)
        return;
    define_label(arena, macros, "TW_PASS", pass->name);
    for (uint32_t i = 0; i < interface->outputs.count; i++)
        if (interface->outputs.items[i].format->format)
            define_label(arena, macros, tw_format(arena, "TW_COLOR%u", i),
                         interface->outputs.items[i].format->name);
}

static void define_all(tw_arena *arena, tw_defines *macros, tw_defines more) {
    for (uint32_t i = 0; i < more.count; i++)
        define(arena, macros, more.items[i].name, more.items[i].value);
}

static const char *named_macro(tw_arena *arena, const tw_keyword *keyword, uint32_t value) {
    return tw_format(arena, "%s_%s", keyword->name, keyword->values.items[value]);
}

static bool mentions_keyword(tw_arena *arena, const tw_stage_input *input,
                             const tw_keyword *keyword) {
    for (uint32_t i = 0; keyword->kind == TW_KEYWORD_NAMED && i < keyword->values.count; i++)
        if (tw_input_mentions(input, named_macro(arena, keyword, i)))
            return true;
    return tw_input_mentions(input, keyword->name);
}

static void declare_constant(tw_arena *arena, tw_stage_input *input, uint32_t index,
                             tw_text *text) {
    const tw_keyword *keyword = &input->shader->keywords.items[index];
    bool is_flag = keyword->kind == TW_KEYWORD_FLAG;
    if (keyword->kind == TW_KEYWORD_NAMED)
        *TW_PUSH(arena, &input->named_constants) = index;
    // A macro that stands for itself changes no code, and is an error in any #if that reaches it.
    tw_append(text, "#define %s %s\n", keyword->name, keyword->name);
    if (!tw_table_find(&input->tree->constants, tw_hash_string(keyword->name)))
        tw_append(text, "layout(constant_id = %u) const %s %s = %s(%d);\n",
                  FIRST_CONSTANT_ID + index, is_flag ? "bool" : "highp int", keyword->name,
                  is_flag ? "bool" : "int",
                  (int32_t)tw_constant_bits(keyword->kind, keyword->values.items[0]));
    for (uint32_t i = 0; keyword->kind == TW_KEYWORD_NAMED && i < keyword->values.count; i++)
        define(arena, &input->macros, named_macro(arena, keyword, i),
               tw_format(arena, "(%s == %u)", keyword->name,
                         tw_constant_bits(keyword->kind, keyword->values.items[i])));
    for (uint32_t i = 0; keyword->kind == TW_KEYWORD_NAMED && i < keyword->stripped.count; i++)
        define(arena, &input->macros,
               tw_format(arena, "%s_%s", keyword->name, keyword->stripped.items[i].value), "false");
}

static void add_keywords(tw_arena *arena, tw_stage_input *input) {
    tw_text constants = {arena};
    input->varies = TW_NEW(arena, bool, input->shader->keywords.count);
    for (uint32_t i = 0; !input->built_in && i < input->shader->keywords.count; i++) {
        const tw_keyword *keyword = &input->shader->keywords.items[i];
        bool mentioned = mentions_keyword(arena, input, keyword);
        input->varies[i] = mentioned && !keyword->specialization;
        if (mentioned && keyword->specialization)
            declare_constant(arena, input, i, &constants);
    }
    input->constants = tw_text_string(&constants);
}

// A macro that the stage can't use stays out of its key, so that passes and platforms share work.
static void drop_unmentioned_macros(tw_arena *arena, tw_stage_input *input) {
    tw_defines kept = {0};
    for (uint32_t i = 0; i < input->macros.count; i++) {
        const char *name = input->macros.items[i].name;
        if (tw_input_mentions(input, tw_copy(arena, name, strcspn(name, "("))))
            *TW_PUSH(arena, &kept) = input->macros.items[i];
    }
    input->macros = kept;
}

static void compute_key(const tw_builder *builder, tw_stage_input *input) {
    input->key = builder->toolchain;
    tw_mix_string(&input->key, tw_stages[input->stage].key);
    tw_mix_number(&input->key, input->lines);
    tw_mix_number(&input->key, input->paired);
    bool sees_layout = builder->options.debug || tw_input_mentions(input, "__LINE__") ||
                       tw_input_mentions(input, "__FILE__");
    tw_mix_hash(&input->key, sees_layout ? input->tree->exact : input->tree->meaning);
    tw_mix_string(&input->key, input->constants);
    for (uint32_t i = 0; i < input->named_constants.count; i++)
        tw_mix_string(&input->key,
                      input->shader->keywords.items[input->named_constants.items[i]].name);
    tw_mix_string(&input->key, input->pass_glsl);
}

static const tw_stage_input *make_input(tw_builder *builder, const tw_request *request,
                                        tw_stage stage) {
    tw_arena *arena = &builder->arena;
    const tw_shader *shader = request->selection->shader;
    const tw_pass *pass = request->selection->pass;
    tw_stage_input *input = TW_NEW(arena, tw_stage_input, 1);
    *input = (tw_stage_input){stage, shader, .built_in = !shader->paths[stage]};
    input->lines = builder->options.debug || (shader->unroll.count && !input->built_in);
    input->paired = stage != TW_COMPUTE && shader->paths[TW_VERTEX] && shader->paths[TW_FRAGMENT];
    input->tree = input->built_in ? tw_tree_of_source(&builder->sources, &fullscreen_source)
                                  : tw_load_tree(&builder->sources, builder->diagnostics,
                                                 shader->paths_at[stage], shader->paths[stage]);
    if (!input->tree)
        return NULL;
    // Vulkan 1.1's SPIR-V runs everywhere, and only these need more.
    input->needs_vulkan_1_2 =
        builder->options.platform->vulkan_version >= VK_API_VERSION_1_2 &&
        (tw_table_find(&input->tree->names, tw_hash_string("rayQueryEXT")) ||
         tw_table_find(&input->tree->names, tw_hash_string("GL_EXT_shared_memory_block")));
    define_platform(arena, &input->macros, builder->options.platform);
    define_pass(arena, &input->macros, pass, request->interface);
    define_label(arena, &input->macros, "TW_STAGE", tw_stages[stage].key);
    if (!input->built_in) {
        define_all(arena, &input->macros, shader->defines);
        define_all(arena, &input->macros, pass ? pass->defines : (tw_defines){0});
        if (!tw_check_conditions(builder, input) || !tw_number_words(builder, input, pass))
            return NULL;
        if (pass)
            tw_check_queries(builder, request, input);
    }
    scan_macros(arena, input);
    add_keywords(arena, input);
    drop_unmentioned_macros(arena, input);
    if (input->tree->includes_pass_glsl)
        input->pass_glsl = tw_generate_pass_glsl(arena, input, request->interface);
    compute_key(builder, input);
    return input;
}

tw_defines tw_unit_macros(tw_arena *arena, const tw_unit *unit) {
    const tw_stage_input *input = unit->input;
    tw_defines macros = {0};
    define_all(arena, &macros, input->macros);
    for (uint32_t i = 0; i < input->shader->keywords.count; i++) {
        const tw_keyword *keyword = &input->shader->keywords.items[i];
        const char *value = keyword->values.items[unit->values[i]];
        if (!input->varies[i])
            continue;
        const char *name = keyword->kind == TW_KEYWORD_NAMED
                               ? named_macro(arena, keyword, unit->values[i])
                               : keyword->name;
        bool is_off = keyword->kind == TW_KEYWORD_FLAG && !strcmp(value, "0");
        if (!is_off && tw_input_mentions(input, name))
            define(arena, &macros, name, keyword->kind == TW_KEYWORD_INTEGER ? value : "1");
    }
    return macros;
}

const tw_unit *tw_queue_unit(tw_builder *builder, const tw_unit *wanted) {
    tw_unit *unit = tw_copy(&builder->arena, wanted, sizeof *wanted);
    tw_table_add(&builder->arena, &builder->units, unit->key, unit);
    *TW_PUSH(&builder->arena, &builder->waiting_units) = unit;
    return unit;
}

static const tw_unit *find_unit(tw_builder *builder, const tw_stage_input *input,
                                const uint32_t *values) {
    tw_unit wanted = {input, values, input->key};
    tw_arena scratch = {0};
    tw_mix_defines(&wanted.key, tw_unit_macros(&scratch, &wanted));
    tw_arena_free(&scratch);
    const tw_unit *known = tw_table_find(&builder->units, wanted.key);
    return known ? known : tw_queue_unit(builder, &wanted);
}

static bool runs_stage(const tw_selection *selection, tw_stage stage) {
    const tw_pass *pass = selection->pass;
    if (pass && (stage == TW_COMPUTE) != (pass->kind == TW_PASS_COMPUTE))
        return false;
    return selection->shader->paths[stage] ||
           (stage == TW_VERTEX && pass && pass->action == TW_ACTION_FULLSCREEN);
}

static bool has_needed_stage(tw_builder *builder, const tw_selection *selection) {
    const tw_pass *pass = selection->pass;
    if (!pass || (pass->action == TW_ACTION_CALLBACK && pass->kind != TW_PASS_COMPUTE))
        return true;
    tw_stage needed = pass->kind == TW_PASS_COMPUTE          ? TW_COMPUTE
                      : pass->action == TW_ACTION_FULLSCREEN ? TW_FRAGMENT
                                                             : TW_VERTEX;
    if (!selection->shader->paths[needed])
        tw_report(builder->diagnostics, pass->at, TW_MESSAGE_MISSING_STAGE, pass->name,
                  tw_stages[needed].key, selection->shader->name);
    return selection->shader->paths[needed];
}

bool tw_prepare_request(tw_builder *builder, tw_request *request) {
    const tw_selection *selection = request->selection;
    if (request->instances)
        return true;
    bool valid = has_needed_stage(builder, selection);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        if (runs_stage(selection, stage))
            valid &= (request->inputs[stage] = make_input(builder, request, stage)) != NULL;
    if (!valid)
        return false;
    request->instances = TW_NEW(&builder->arena, tw_instance, selection->variants.count + 1);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        for (uint32_t i = 0; request->inputs[stage] && i < selection->variants.count; i++)
            request->instances[i].units[stage] =
                find_unit(builder, request->inputs[stage], selection->variants.items[i]);
    return true;
}

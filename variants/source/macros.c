#include "variants/source/macros.h"

#include "support/names.h"
#include "variants/model/keywords.h"
#include "variants/source/tokens.h"

#include <ctype.h>
#include <string.h>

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
    define_number(arena, macros, "TW_SCALAR_LOADS", platform->scalar_loads);
}

static void define_pass(tw_arena *arena, tw_defines *macros, const tw_pass *pass,
                        const tw_pass_interface *interface) {
    define_number(arena, macros, "TW_COLOR_COUNT", pass ? interface->outputs.count : 1);
    define_number(arena, macros, "TW_VIEW_COUNT", pass && interface->views ? interface->views : 1);
    define_number(arena, macros, "TW_SAMPLE_COUNT",
                  pass && interface->samples && !interface->is_widened ? interface->samples : 1);
    bool reversed = pass && tw_has_reversed_depth(&pass->state);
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

void tw_define_stage_macros(const tw_build_context *context, const tw_shader_use *use,
                            tw_stage_input *input) {
    tw_arena *arena = context->arena;
    define_platform(arena, &input->macros, context->options->platform);
    define_pass(arena, &input->macros, use->pass, use->interface);
    define_label(arena, &input->macros, "TW_STAGE", tw_stages[input->stage].key);
    if (input->built_in)
        return;
    define_all(arena, &input->macros, use->shader->defines);
    define_all(arena, &input->macros, use->pass ? use->pass->defines : (tw_defines){0});
}

// The macro of each named value tests the constant.
static void define_constant_tests(tw_arena *arena, tw_defines *macros, const tw_keyword *keyword) {
    for (uint32_t i = 0; i < keyword->values.count; i++)
        define(arena, macros, named_macro(arena, keyword, i),
               tw_format(arena, "(%s == %u)", keyword->name,
                         tw_constant_bits(keyword->kind, keyword->values.items[i])));
    for (uint32_t i = 0; i < keyword->stripped.count; i++)
        define(arena, macros,
               tw_format(arena, "%s_%s", keyword->name, keyword->stripped.items[i].value), "false");
}

static void add_keyword(tw_arena *arena, tw_stage_input *input, uint32_t index) {
    const tw_keyword *keyword = &input->shader->keywords.items[index];
    if (!mentions_keyword(arena, input, keyword))
        return;
    input->varies[index] = !keyword->specialization;
    if (keyword->specialization)
        *TW_PUSH(arena, &input->constant_keywords) = index;
    if (keyword->specialization && keyword->kind == TW_KEYWORD_NAMED)
        define_constant_tests(arena, &input->macros, keyword);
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

void tw_add_keywords(tw_arena *arena, tw_stage_input *input) {
    scan_macros(arena, input);
    input->varies = TW_NEW(arena, bool, input->shader->keywords.count);
    for (uint32_t i = 0; !input->built_in && i < input->shader->keywords.count; i++)
        add_keyword(arena, input, i);
    drop_unmentioned_macros(arena, input);
}

tw_defines tw_variant_macros(tw_arena *arena, const tw_stage_input *input, const uint32_t *values) {
    tw_defines macros = {0};
    define_all(arena, &macros, input->macros);
    for (uint32_t i = 0; i < input->shader->keywords.count; i++) {
        const tw_keyword *keyword = &input->shader->keywords.items[i];
        const char *value = keyword->values.items[values[i]];
        if (!input->varies[i])
            continue;
        const char *name = keyword->kind == TW_KEYWORD_NAMED
                               ? named_macro(arena, keyword, values[i])
                               : keyword->name;
        bool is_off = keyword->kind == TW_KEYWORD_FLAG && !strcmp(value, "0");
        if (!is_off && tw_input_mentions(input, name))
            define(arena, &macros, name, keyword->kind == TW_KEYWORD_INTEGER ? value : "1");
    }
    return macros;
}

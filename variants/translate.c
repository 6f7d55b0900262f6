#include "variants/translate.h"

#include "variants/messages.h"
#include "variants/rewrite.h"

#include <string.h>

typedef struct translator {
    tw_arena *arena;
    const tw_layout *names;
    tw_spirv module;
    spvc_compiler compiler;
} translator;

static uint32_t decoration(const translator *translate, uint32_t id, SpvDecoration which) {
    return spvc_compiler_get_decoration(translate->compiler, id, which);
}

static void set_name(const translator *translate, uint32_t id, const char *name) {
    if (!*spvc_compiler_get_name(translate->compiler, id))
        spvc_compiler_set_name(translate->compiler, id, name);
}

// The struct behind pointers and arrays, or NULL.
static const tw_instruction *struct_of(const translator *translate, uint32_t id) {
    const tw_instruction *type = tw_spirv_definition(&translate->module, id);
    while (type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray)
        type = tw_spirv_definition(&translate->module, type->words[2]);
    return type->opcode == SpvOpTypeStruct ? type : NULL;
}

// The member at an offset among the siblings that start at `first`, or NULL.
static const tw_member *find_member(const tw_block *block, const tw_member *first,
                                    uint32_t offset) {
    const tw_member *end = first ? block->members.items + block->members.count : NULL;
    for (const tw_member *at = first; at != end && at->depth >= first->depth; at++)
        if (at->depth == first->depth && at->offset == offset)
            return at;
    return NULL;
}

// GLSL ES links stages by the names, types and precisions of a block's members. So each gets a name
// that both stages agree on, and full precision.
static void name_members(const translator *translate, const tw_instruction *type,
                         const tw_block *block, const tw_member *first, const char *path) {
    spvc_compiler compiler = translate->compiler;
    for (uint32_t i = 0; i + 2 < type->count; i++) {
        uint32_t offset =
            spvc_compiler_get_member_decoration(compiler, type->result, i, SpvDecorationOffset);
        const tw_member *member = find_member(block, first, offset);
        if (member && !*spvc_compiler_get_member_name(compiler, type->result, i))
            spvc_compiler_set_member_name(compiler, type->result, i, member->name);
        spvc_compiler_unset_member_decoration(compiler, type->result, i,
                                              SpvDecorationRelaxedPrecision);
        const tw_instruction *inner = struct_of(translate, type->words[i + 2]);
        if (!inner)
            continue;
        const char *name = member && *member->type_name
                               ? member->type_name
                               : tw_format(translate->arena, "%s_%u", path, i);
        set_name(translate, inner->result, name);
        name_members(translate, inner, block, member ? member + 1 : NULL, name);
    }
}

static void name_resource(const translator *translate, const tw_instruction *variable,
                          const char *name, const tw_block *block) {
    const tw_instruction *type =
        struct_of(translate, tw_spirv_definition(&translate->module, variable->type)->words[3]);
    spvc_compiler_unset_decoration(translate->compiler, variable->result,
                                   SpvDecorationRelaxedPrecision);
    bool named_as_block = block && block->name && !strcmp(block->name, name);
    set_name(translate, variable->result,
             named_as_block ? tw_format(translate->arena, "%s_data", name) : name);
    if (!type)
        return;
    const char *block_name =
        block && block->name ? block->name : tw_format(translate->arena, "%s_block", name);
    set_name(translate, type->result, block_name);
    name_members(translate, type, block, block ? block->members.items : NULL, block_name);
}

static void name_descriptor(const translator *translate, const tw_instruction *variable) {
    uint32_t set = decoration(translate, variable->result, SpvDecorationDescriptorSet);
    uint32_t binding = decoration(translate, variable->result, SpvDecorationBinding);
    for (uint32_t i = 0; i < translate->names->descriptors.count; i++) {
        const tw_descriptor *descriptor = &translate->names->descriptors.items[i];
        if (descriptor->set == set && descriptor->binding == binding) {
            name_resource(translate, variable, descriptor->name, &descriptor->block);
            return;
        }
    }
    name_resource(translate, variable, tw_format(translate->arena, "set%u_binding%u", set, binding),
                  NULL);
}

static void name_location(const translator *translate, const tw_instruction *variable) {
    if (!spvc_compiler_has_decoration(translate->compiler, variable->result, SpvDecorationLocation))
        return;
    uint32_t location = decoration(translate, variable->result, SpvDecorationLocation);
    bool is_vertex =
        spvc_compiler_get_execution_model(translate->compiler) == SpvExecutionModelVertex;
    bool is_input = variable->words[3] == SpvStorageClassInput;
    for (uint32_t i = 0; is_vertex && is_input && i < translate->names->vertex_inputs.count; i++)
        if (translate->names->vertex_inputs.items[i].location == location)
            set_name(translate, variable->result, translate->names->vertex_inputs.items[i].name);
    const char *name = tw_format(translate->arena, "%s%u",
                                 is_vertex != is_input ? "varying"
                                 : is_vertex           ? "attribute"
                                                       : "color",
                                 location);
    set_name(translate, variable->result, name);
    const tw_instruction *type =
        struct_of(translate, tw_spirv_definition(&translate->module, variable->type)->words[3]);
    if (type)
        set_name(translate, type->result, tw_format(translate->arena, "%s_block", name));
}

static void name_globals(const translator *translate) {
    for (uint32_t i = 0; i < translate->module.globals.count; i++) {
        const tw_instruction *variable =
            tw_spirv_definition(&translate->module, translate->module.globals.items[i]);
        if (variable->words[3] == SpvStorageClassPushConstant)
            name_resource(translate, variable, "push_constants", &translate->names->push_constants);
        else if (spvc_compiler_has_decoration(translate->compiler, variable->result,
                                              SpvDecorationBinding))
            name_descriptor(translate, variable);
        else
            name_location(translate, variable);
    }
}

static bool configure(spvc_compiler compiler, tw_language language) {
    spvc_compiler_options options = NULL;
    if (spvc_compiler_create_compiler_options(compiler, &options))
        return false;
    spvc_variable_id dummy = 0;
    switch (language) {
    case TW_LANGUAGE_GLSL_ES:
        spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, 310);
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES, true);
        // OpenGL has no separate samplers.
        if (spvc_compiler_build_dummy_sampler_for_combined_images(compiler, &dummy) ||
            spvc_compiler_build_combined_image_samplers(compiler))
            return false;
        break;
    case TW_LANGUAGE_MSL:
        spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_MSL_VERSION,
                                       SPVC_MAKE_MSL_VERSION(2, 3, 0));
        break;
    case TW_LANGUAGE_HLSL:
        spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 62);
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_HLSL_POINT_SIZE_COMPAT, true);
        break;
    }
    return !spvc_compiler_install_compiler_options(compiler, options);
}

const char *tw_translate(tw_arena *arena, tw_diagnostics *diagnostics, const uint32_t *words,
                         size_t word_count, tw_language language, const tw_layout *names) {
    static const struct {
        const char *name;
        spvc_backend backend;
    } languages[] = {
        {"GLSL ES", SPVC_BACKEND_GLSL}, {"MSL", SPVC_BACKEND_MSL}, {"HLSL", SPVC_BACKEND_HLSL}};
    static const tw_layout no_names = {0};
    translator translate = {arena, names ? names : &no_names};
    spvc_context context = NULL;
    if (!tw_spirv_parse(arena, (tw_words){(uint32_t *)words, (uint32_t)word_count},
                        &translate.module) ||
        spvc_context_create(&context)) {
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_TRANSLATE,
                  languages[language].name, "it is not SPIR-V");
        return NULL;
    }
    if (language == TW_LANGUAGE_GLSL_ES)
        words = tw_widen_halves(arena, &translate.module).items;
    spvc_parsed_ir parsed = NULL;
    const char *text = NULL;
    if (!spvc_context_parse_spirv(context, words, word_count, &parsed) &&
        !spvc_context_create_compiler(context, languages[language].backend, parsed,
                                      SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &translate.compiler)) {
        name_globals(&translate);
        if (configure(translate.compiler, language) &&
            !spvc_compiler_compile(translate.compiler, &text))
            text = tw_format(arena, "%s", text);
    }
    if (!text)
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_TRANSLATE,
                  languages[language].name, spvc_context_get_last_error_string(context));
    spvc_context_destroy(context);
    return text;
}

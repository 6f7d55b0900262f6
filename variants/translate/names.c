// Modules are stripped, so their names are put back from the layout.
#include "variants/translate/translator.h"

#include "support/text.h"

#include <string.h>

static uint32_t decoration(const tw_translator *translate, uint32_t id, SpvDecoration which) {
    return spvc_compiler_get_decoration(translate->compiler, id, which);
}

static bool is_vertex_stage(const tw_translator *translate) {
    return spvc_compiler_get_execution_model(translate->compiler) == SpvExecutionModelVertex;
}

static void set_name(const tw_translator *translate, uint32_t id, const char *name) {
    if (!*spvc_compiler_get_name(translate->compiler, id))
        spvc_compiler_set_name(translate->compiler, id, name);
}

// The struct that a type is, or is an array of; else NULL.
static const tw_instruction *struct_of(const tw_translator *translate, uint32_t id) {
    const tw_instruction *type = tw_spirv_definition(&translate->module, id);
    while (type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray)
        type = tw_spirv_definition(&translate->module, type->words[2]);
    return type->opcode == SpvOpTypeStruct ? type : NULL;
}

static const tw_instruction *struct_behind(const tw_translator *translate,
                                           const tw_instruction *variable) {
    return struct_of(translate, tw_spirv_pointee(&translate->module, variable)->result);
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
static void name_members(const tw_translator *translate, const tw_instruction *type,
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

static void name_resource(const tw_translator *translate, const tw_instruction *variable,
                          const char *name, const tw_block *block) {
    const tw_instruction *type = struct_behind(translate, variable);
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

static void name_descriptor(const tw_translator *translate, const tw_instruction *variable) {
    uint32_t set = decoration(translate, variable->result, SpvDecorationDescriptorSet);
    uint32_t binding = decoration(translate, variable->result, SpvDecorationBinding);
    const tw_descriptor *descriptor = tw_descriptor_of(translate, variable->result);
    if (descriptor)
        name_resource(translate, variable, descriptor->name, &descriptor->block);
    else
        name_resource(translate, variable,
                      tw_format(translate->arena, "set%u_binding%u", set, binding), NULL);
}

// In GLSL ES they are one uniform, and stages that declare different parts can't share it.
static void name_push_constants(const tw_translator *translate, const tw_instruction *variable) {
    tw_block block = translate->known->layout.push_constants;
    uint32_t members = 0;
    for (uint32_t i = 0; i < block.members.count; i++)
        members += !block.members.items[i].depth;
    const char *stage = "";
    if (translate->language == TW_LANGUAGE_GLSL_ES &&
        struct_behind(translate, variable)->count - 2 < members)
        stage = is_vertex_stage(translate) ? "vertex_" : "fragment_";
    if (block.name)
        block.name = tw_format(translate->arena, "%s%s", stage, block.name);
    name_resource(translate, variable, tw_format(translate->arena, "%spush_constants", stage),
                  &block);
}

static void name_location(const tw_translator *translate, const tw_instruction *variable) {
    if (!spvc_compiler_has_decoration(translate->compiler, variable->result, SpvDecorationLocation))
        return;
    uint32_t location = decoration(translate, variable->result, SpvDecorationLocation);
    bool is_vertex = is_vertex_stage(translate);
    bool is_input = variable->words[3] == SpvStorageClassInput;
    for (uint32_t i = 0; is_vertex && is_input && i < translate->known->layout.vertex_inputs.count;
         i++)
        if (translate->known->layout.vertex_inputs.items[i].location == location)
            set_name(translate, variable->result,
                     translate->known->layout.vertex_inputs.items[i].name);
    const char *name = tw_format(translate->arena, "%s%u",
                                 is_vertex != is_input ? "varying"
                                 : is_vertex           ? "attribute"
                                                       : "color",
                                 location);
    // Several may share a location.
    uint32_t component = decoration(translate, variable->result, SpvDecorationComponent);
    if (component)
        name = tw_format(translate->arena, "%s_%u", name, component);
    set_name(translate, variable->result, name);
    const tw_instruction *type = struct_behind(translate, variable);
    if (type)
        set_name(translate, type->result, tw_format(translate->arena, "%s_block", name));
}

void tw_name_globals(const tw_translator *translate) {
    for (uint32_t i = 0; i < translate->module.globals.count; i++) {
        const tw_instruction *variable =
            tw_spirv_definition(&translate->module, translate->module.globals.items[i]);
        if (variable->words[3] == SpvStorageClassPushConstant)
            name_push_constants(translate, variable);
        else if (spvc_compiler_has_decoration(translate->compiler, variable->result,
                                              SpvDecorationBinding))
            name_descriptor(translate, variable);
        else
            name_location(translate, variable);
    }
}

// Modules are stripped, so their names are put back from the layout.
#include "variants/translate/names.h"

#include "support/names.h"
#include "support/text.h"
#include "variants/translate/slots.h"

#include <ctype.h>
#include <string.h>

typedef struct namer {
    tw_translator *translate;
    const tw_spirv *module;
    tw_editor edit;
    tw_names taken;
    bool *is_named; // by id
} namer;

// An identifier that SPIRV-Cross leaves as it is, and that nothing else has.
static const char *take_name(tw_arena *arena, tw_names *taken, const char *wanted) {
    char *plain = TW_NEW(arena, char, strlen(wanted) + 1), *end = plain;
    for (const char *at = wanted; *at; at++)
        if (isalnum((unsigned char)*at))
            *end++ = *at;
        else if (end == plain || end[-1] != '_')
            *end++ = '_';
    const char *name = plain, *joint = end > plain && end[-1] == '_' ? "" : "_";
    for (uint32_t number = 2; tw_names_find(taken, name) != TW_NONE; number++)
        name = tw_format(arena, "%s%s%u", plain, joint, number);
    tw_names_set(arena, taken, name, 0);
    return name;
}

void tw_name_layout(tw_arena *arena, tw_layout *layout) {
    tw_names taken = {0};
    for (uint32_t i = 0; i < layout->descriptors.count; i++) {
        tw_descriptor *at = &layout->descriptors.items[i];
        const char *block = at->block.name;
        if (tw_descriptor_kinds(at) & (TW_SLOT_UNIFORM_BUFFER | TW_SLOT_STORAGE_BUFFER))
            at->block.name =
                take_name(arena, &taken, block ? block : tw_format(arena, "%s_block", at->name));
        bool is_named_as_block = block && !strcmp(block, at->name);
        at->name = take_name(arena, &taken,
                             is_named_as_block ? tw_format(arena, "%s_data", at->name) : at->name);
    }
}

static const char *give_name(namer *name, uint32_t id, const char *wanted) {
    const char *given = take_name(name->edit.arena, &name->taken, wanted);
    tw_set_name(&name->edit, id, TW_NONE, given);
    name->is_named[id] = true;
    return given;
}

// The layout's names are reserved, each for the first declaration at its binding.
static const char *give_reserved_name(namer *name, uint32_t id, const char *reserved) {
    if (tw_names_find(&name->taken, reserved) != 1)
        return give_name(name, id, reserved);
    tw_names_set(name->edit.arena, &name->taken, reserved, 0);
    tw_set_name(&name->edit, id, TW_NONE, reserved);
    name->is_named[id] = true;
    return reserved;
}

static const char *own_name_or(const namer *name, uint32_t id, const char *otherwise) {
    const char *own = tw_given_name(name->module, id, TW_NONE);
    return *own ? own : otherwise;
}

// The struct that a type is, or is an array of; else NULL.
static const tw_instruction *struct_of(const namer *name, uint32_t id) {
    const tw_instruction *type = tw_spirv_definition(name->module, id);
    while (type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray)
        type = tw_spirv_definition(name->module, type->words[2]);
    return type->opcode == SpvOpTypeStruct ? type : NULL;
}

// The member at an offset among the siblings that start at `first`, or NULL.
static const tw_member *find_member(const tw_block *block, const tw_member *first,
                                    const uint32_t *offset) {
    const tw_member *end = first ? block->members.items + block->members.count : NULL;
    for (const tw_member *at = first; offset && at != end && at->depth >= first->depth; at++)
        if (at->depth == first->depth && at->offset == *offset)
            return at;
    return NULL;
}

// GLSL ES links stages by the names, types and precisions of a block's members. So each gets a name
// that both stages agree on, and full precision.
static void name_members(namer *name, const tw_instruction *type, const tw_block *block,
                         const tw_member *first, const char *path) {
    tw_undecorate(&name->edit, type->result, SpvDecorationRelaxedPrecision);
    for (uint32_t i = 0; i + 2 < type->count; i++) {
        const tw_member *member = find_member(
            block, first,
            tw_spirv_member_decoration(name->module, type->result, i, SpvDecorationOffset));
        if (member && !*tw_given_name(name->module, type->result, i))
            tw_set_name(&name->edit, type->result, i, member->name);
        const tw_instruction *inner = struct_of(name, type->words[i + 2]);
        if (!inner || name->is_named[inner->result])
            continue;
        const char *wanted = member && *member->type_name
                                 ? member->type_name
                                 : tw_format(name->edit.arena, "%s_%u", path, i);
        name_members(name, inner, block, member ? member + 1 : NULL,
                     give_name(name, inner->result, own_name_or(name, inner->result, wanted)));
    }
}

static void name_resource(namer *name, const tw_instruction *variable, const char *wanted,
                          const tw_block *block) {
    const tw_instruction *type = tw_held_type(name->module, variable);
    tw_undecorate(&name->edit, variable->result, SpvDecorationRelaxedPrecision);
    give_reserved_name(name, variable->result, wanted);
    if (type->opcode != SpvOpTypeStruct || name->is_named[type->result])
        return;
    const char *whole = block->name ? block->name : tw_format(name->edit.arena, "%s_block", wanted);
    name_members(name, type, block, block->members.items,
                 give_reserved_name(name, type->result, whole));
}

// In GLSL ES they are one uniform, and stages that declare different parts can't share it.
static void name_push_constants(namer *name, const tw_instruction *variable) {
    const tw_translator *translate = name->translate;
    tw_block block = translate->layout.push_constants;
    uint32_t members = 0;
    for (uint32_t i = 0; i < block.members.count; i++)
        members += !block.members.items[i].depth;
    const char *stage = "";
    if (translate->language == TW_LANGUAGE_GLSL_ES &&
        tw_held_type(name->module, variable)->count - 2 < members)
        stage = translate->model == SpvExecutionModelVertex ? "vertex_" : "fragment_";
    if (block.name)
        block.name = tw_format(translate->arena, "%s%s", stage, block.name);
    const char *wanted = tw_format(translate->arena, "%spush_constants", stage);
    name_resource(name, variable, own_name_or(name, variable->result, wanted), &block);
}

const char *tw_location_name(const tw_translator *translate, bool is_input, uint32_t location) {
    bool is_vertex = translate->model == SpvExecutionModelVertex;
    return tw_format(translate->arena, "%s%u",
                     is_vertex != is_input ? "varying"
                     : is_vertex           ? "attribute"
                                           : "color",
                     location);
}

static void name_location(namer *name, const tw_instruction *variable, uint32_t location) {
    const tw_translator *translate = name->translate;
    bool is_input = variable->words[3] == SpvStorageClassInput;
    const char *wanted = tw_location_name(translate, is_input, location);
    // Several may share a location.
    uint32_t component =
        tw_decoration_or(name->module, variable->result, SpvDecorationComponent, 0);
    if (component)
        wanted = tw_format(translate->arena, "%s_%u", wanted, component);
    bool is_attribute = is_input && translate->model == SpvExecutionModelVertex;
    for (uint32_t i = 0; is_attribute && i < translate->layout.vertex_inputs.count; i++)
        if (translate->layout.vertex_inputs.items[i].location == location)
            wanted = translate->layout.vertex_inputs.items[i].name;
    wanted = give_name(name, variable->result, own_name_or(name, variable->result, wanted));
    const tw_instruction *type = tw_held_type(name->module, variable);
    if (type->opcode == SpvOpTypeStruct && !name->is_named[type->result])
        give_name(name, type->result,
                  own_name_or(name, type->result, tw_format(translate->arena, "%s_block", wanted)));
}

void tw_name_globals(tw_translator *translate) {
    tw_arena *arena = translate->arena;
    const tw_spirv *module = &translate->module;
    namer name = {translate, module, tw_begin_edits(arena, &translate->module),
                  .is_named = TW_NEW(arena, bool, module->bound)};
    for (uint32_t i = 0; i < translate->layout.descriptors.count; i++) {
        const tw_descriptor *descriptor = &translate->layout.descriptors.items[i];
        tw_names_set(arena, &name.taken, descriptor->name, 1);
        if (descriptor->block.name)
            tw_names_set(arena, &name.taken, descriptor->block.name, 1);
    }
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const tw_instruction *variable = tw_global_variable(module, i);
        const tw_descriptor *descriptor = tw_descriptor_of(translate, variable->result);
        const uint32_t *location =
            tw_spirv_decoration(module, variable->result, SpvDecorationLocation);
        if (variable->words[3] == SpvStorageClassPushConstant)
            name_push_constants(&name, variable);
        else if (descriptor)
            name_resource(&name, variable, descriptor->name, &descriptor->block);
        else if (location)
            name_location(&name, variable, *location);
    }
    // With its names kept, a module has a struct of the same name for each layout, and for none.
    TW_EACH_INSTRUCTION (at, module)
        if (at->opcode == SpvOpTypeStruct && !name.is_named[at->result] &&
            *tw_given_name(module, at->result, TW_NONE))
            give_name(&name, at->result, tw_given_name(module, at->result, TW_NONE));
    tw_end_edits(&name.edit);
}

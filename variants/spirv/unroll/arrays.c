#include "variants/spirv/unroll/arrays.h"

#include "variants/spirv/unroll/names.h"

typedef struct uniform_array {
    const char *name;
    uint32_t owner, member;
} uniform_array;
typedef TW_LIST(uniform_array) uniform_arrays;

static bool is_array(const tw_instruction *type) {
    return type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray;
}

static const tw_instruction *without_arrays(const tw_spirv *module, const tw_instruction *type) {
    while (is_array(type))
        type = tw_spirv_definition(module, type->words[2]);
    return type;
}

static void list_members(tw_arena *arena, const tw_spirv *module, const tw_instruction *type,
                         const char *prefix, uniform_arrays *arrays) {
    for (uint32_t member = 0; type->opcode == SpvOpTypeStruct && member + 2 < type->count;
         member++) {
        const tw_instruction *member_type = tw_spirv_definition(module, type->words[2 + member]);
        const char *name =
            tw_format(arena, "%s.%s", prefix, tw_spirv_name(module, type->result, member));
        if (is_array(member_type))
            *TW_PUSH(arena, arrays) = (uniform_array){name, type->result, member};
        list_members(arena, module, without_arrays(module, member_type), name, arrays);
    }
}

static uniform_arrays list_arrays(tw_arena *arena, const tw_spirv *module) {
    uniform_arrays arrays = {0};
    for (uint32_t i = 0; i < module->globals.count; i++) {
        uint32_t variable = module->globals.items[i];
        uint32_t storage = tw_spirv_definition(module, variable)->words[3];
        if (storage != SpvStorageClassUniform && storage != SpvStorageClassUniformConstant &&
            storage != SpvStorageClassPushConstant && storage != SpvStorageClassStorageBuffer)
            continue;
        const tw_instruction *type = tw_pointee(module, variable);
        const tw_instruction *block = without_arrays(module, type);
        const char *name = tw_spirv_name(module, variable, TW_NONE);
        if (is_array(type))
            *TW_PUSH(arena, &arrays) =
                (uniform_array){tw_format(arena, "%s", name), variable, TW_NONE};
        if (*name)
            list_members(arena, module, block, name, &arrays);
        list_members(arena, module, block, tw_spirv_name(module, block->result, TW_NONE), &arrays);
    }
    return arrays;
}

tw_named_arrays tw_find_named_arrays(tw_arena *arena, const tw_spirv *module,
                                     const tw_shader *shader) {
    uniform_arrays arrays = list_arrays(arena, module);
    tw_named_arrays named = {0};
    for (uint32_t i = 0; i < shader->unroll.count; i++) {
        const tw_unroll *entry = &shader->unroll.items[i];
        bool names_array = false;
        for (uint32_t j = 0; j < arrays.count; j++)
            names_array |= tw_name_matches(arrays.items[j].name, entry->array);
        for (uint32_t j = 0; j < arrays.count; j++)
            if (names_array ? tw_name_matches(arrays.items[j].name, entry->array)
                            : tw_name_holds(arena, arrays.items[j].name, entry->array))
                *TW_PUSH(arena, &named) =
                    (tw_named_array){arrays.items[j].owner, arrays.items[j].member, entry};
    }
    return named;
}

// How far a pointer has got into a named array.
typedef struct place {
    const tw_unroll *entry; // NULL outside one
    bool inner;
} place;

static void enter(tw_named_arrays arrays, uint32_t owner, uint32_t member, place *within) {
    for (uint32_t i = 0; i < arrays.count; i++)
        if (arrays.items[i].owner == owner && arrays.items[i].member == member)
            *within = (place){arrays.items[i].entry, false};
}

static uint32_t usual_length(const tw_spirv *module, const tw_instruction *type) {
    return type->opcode == SpvOpTypeArray ? tw_spirv_array_length(module, type)
                                          : tw_element_count(module, type);
}

static place follow_chain(tw_arena *arena, const tw_flow *flow, tw_named_arrays arrays,
                          const tw_instruction *chain, place within, tw_array_indices *indices) {
    const tw_spirv *module = flow->module;
    enter(arrays, chain->words[3], TW_NONE, &within);
    const tw_instruction *type = tw_pointee(module, chain->words[3]);
    for (uint32_t i = 4; i < chain->count; i++) {
        uint32_t id = chain->words[i];
        within.inner |= !is_array(type);
        if (type->opcode == SpvOpTypeStruct)
            enter(arrays, type->result, flow->sums[id].offset, &within);
        else if (within.entry && flow->block_of[id] != TW_NONE)
            *TW_PUSH(arena, indices) =
                (tw_array_index){chain, id, within.entry, within.inner, usual_length(module, type)};
        type = tw_element_type(module, type, id);
    }
    return within;
}

// glslang copies an array piece by piece, as when it is passed to a function. This is what a value
// or a variable holds of such a copy.
typedef struct copied {
    const tw_unroll *entry; // NULL if nothing
    uint32_t length;
} copied;

typedef struct finder {
    const tw_spirv *module;
    tw_named_arrays arrays;
    place *places;  // by a pointer's id
    copied *copies; // by id
} finder;

static const tw_instruction *type_of(const tw_spirv *module, uint32_t id) {
    return tw_spirv_definition(module, tw_spirv_definition(module, id)->type);
}

static copied copy_loaded(const finder *find, const tw_instruction *load) {
    const tw_instruction *type = type_of(find->module, load->result);
    place within = find->places[load->words[3]];
    if (type->opcode != SpvOpTypeArray || !within.entry || within.inner)
        return (copied){0};
    return (copied){within.entry, tw_element_count(find->module, type)};
}

// The array may be taken out of a struct that was loaded whole.
static copied copy_extracted(const finder *find, const tw_instruction *extract) {
    const tw_instruction *type = type_of(find->module, extract->words[3]);
    for (uint32_t i = 4; i < extract->count; i++) {
        place within = {0};
        uint32_t member = type->opcode == SpvOpTypeStruct ? extract->words[i] : 0;
        enter(find->arrays, type->result, member, &within);
        type = tw_spirv_definition(find->module, type->words[2 + member]);
        if (within.entry)
            return (copied){within.entry, tw_element_count(find->module, type)};
    }
    return find->copies[extract->words[3]];
}

// A local array that is filled from a copy, and is as long, counts as the named one.
static void follow_store(finder *find, const tw_instruction *store) {
    copied value = find->copies[store->words[2]];
    const tw_instruction *target = tw_spirv_definition(find->module, store->words[1]);
    while (tw_is_access_chain(target))
        target = tw_spirv_definition(find->module, target->words[3]);
    if (!value.entry || target->opcode != SpvOpVariable ||
        (target->words[3] != SpvStorageClassFunction && target->words[3] != SpvStorageClassPrivate))
        return;
    const tw_instruction *type = tw_pointee(find->module, target->result);
    if (type->opcode == SpvOpTypeArray && tw_element_count(find->module, type) == value.length)
        find->places[target->result] = (place){value.entry};
}

static void follow_copies(finder *find, const tw_instruction *at) {
    copied *copy = &find->copies[at->result];
    if (at->opcode == SpvOpStore)
        follow_store(find, at);
    else if (at->opcode == SpvOpLoad)
        *copy = copy_loaded(find, at);
    else if (at->opcode == SpvOpCompositeExtract)
        *copy = copy_extracted(find, at);
    else if (at->opcode == SpvOpCompositeConstruct || at->opcode == SpvOpCompositeInsert ||
             at->opcode == SpvOpCopyLogical || at->opcode == SpvOpCopyObject)
        for (uint32_t i = 3; i < at->count && !copy->entry; i++)
            if (at->is_id[i])
                *copy = find->copies[at->words[i]];
}

tw_array_indices tw_find_array_indices(tw_arena *arena, const tw_flow *flow,
                                       tw_named_arrays arrays) {
    tw_array_indices indices = {0};
    finder find = {flow->module, arrays, TW_NEW(arena, place, flow->module->bound),
                   TW_NEW(arena, copied, flow->module->bound)};
    for (uint32_t i = 0; i < flow->blocks.count; i++) {
        const tw_basic_block *block = &flow->blocks.items[i];
        for (const tw_instruction *at = block->label; at < block->terminator; at++) {
            if (tw_is_access_chain(at))
                find.places[at->result] =
                    follow_chain(arena, flow, arrays, at, find.places[at->words[3]], &indices);
            else
                follow_copies(&find, at);
        }
    }
    return indices;
}

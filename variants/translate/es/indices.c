// GLSL ES indexes arrays of storage buffers and images by constants alone, and no array of
// resources by what differs between invocations.
#include "variants/translate/es/es.h"

#include "variants/translate/slots.h"

typedef struct brancher {
    tw_editor edit;
    const tw_spirv *module;
    // Of the use at hand:
    const tw_instruction *use;
    uint32_t handle; // the word of it that names the resource
    uint32_t index, count;
    tw_indices arguments, parameters; // where it is moved into a function
} brancher;

static bool is_forbidden(const tw_spirv *module, uint32_t handle) {
    const tw_instruction *variable = tw_root_variable(module, handle);
    const tw_instruction *index = tw_spirv_definition(module, tw_first_index(module, handle));
    if (!variable || !index || index->opcode == SpvOpConstant ||
        tw_spirv_pointee(module, variable)->opcode != SpvOpTypeArray ||
        !tw_spirv_decoration(module, variable->result, SpvDecorationBinding))
        return false;
    return tw_variable_kinds(module, variable) & (TW_SLOT_STORAGE_BUFFER | TW_SLOT_IMAGE) ||
           tw_is_non_uniform(module, handle);
}

static bool is_local(const tw_spirv *module, uint32_t id) {
    return module->definitions[id] >= module->first_function;
}

static void add_argument(brancher *branch, uint32_t id) {
    for (uint32_t i = 0; i < branch->arguments.count; i++)
        if (branch->arguments.items[i] == id)
            return;
    *TW_PUSH(branch->edit.arena, &branch->arguments) = id;
    *TW_PUSH(branch->edit.arena, &branch->parameters) = tw_fresh_id(&branch->edit);
}

static bool is_operand(const tw_instruction *at, uint32_t word) {
    return at->is_id[word] && (!at->result || word > 2);
}

static void find_arguments(brancher *branch, const tw_instruction *at, uint32_t handle) {
    for (uint32_t i = 1; i < at->count; i++) {
        if (!is_operand(at, i) || !is_local(branch->module, at->words[i]))
            continue;
        if (i == handle)
            find_arguments(branch, tw_spirv_definition(branch->module, at->words[i]), 3);
        else
            add_argument(branch, at->words[i]);
    }
}

// Repeats an instruction, and all that leads to its resource, for one element. Gives its result.
static uint32_t repeat(brancher *branch, const tw_instruction *at, uint32_t handle,
                       uint32_t element) {
    if (at->opcode == SpvOpVariable)
        return at->result;
    const tw_instruction *from = tw_spirv_definition(branch->module, at->words[handle]);
    uint32_t source = repeat(branch, from, 3, element);
    uint32_t constant = tw_uint_constant(&branch->edit, element);
    uint32_t *words = tw_put_copy(&branch->edit, at);
    for (uint32_t i = 1; i < at->count; i++)
        for (uint32_t p = 0; is_operand(at, i) && p < branch->arguments.count; p++)
            if (at->words[i] == branch->arguments.items[p])
                words[i] = branch->parameters.items[p];
    words[handle] = source;
    if (tw_is_chain(at) && from->opcode == SpvOpVariable)
        words[4] = constant;
    return at->result ? words[2] = tw_fresh_id(&branch->edit) : 0;
}

// A branch would leave the derivatives undefined, so every element is sampled.
static void select_element(brancher *branch) {
    tw_editor *edit = &branch->edit;
    const tw_instruction *use = branch->use;
    uint32_t index_type = tw_type_of(branch->module, branch->index)->result;
    tw_replace(edit, use);
    uint32_t value = repeat(branch, use, branch->handle, 0);
    for (uint32_t i = 1; i < branch->count; i++) {
        uint32_t is_chosen = TW_VALUE(edit, SpvOpIEqual, tw_bool_type(edit), branch->index,
                                      TW_CONSTANT(edit, SpvOpConstant, index_type, i));
        uint32_t other = repeat(branch, use, branch->handle, i);
        value = TW_VALUE(edit, SpvOpSelect, use->type, is_chosen, other, value);
    }
    tw_give_result(edit, use, value);
}

static void return_element(brancher *branch, uint32_t element) {
    uint32_t value = repeat(branch, branch->use, branch->handle, element);
    if (value)
        TW_EMIT(&branch->edit, SpvOpReturnValue, value);
    else
        TW_EMIT(&branch->edit, SpvOpReturn);
}

static void write_choices(brancher *branch) {
    tw_editor *edit = &branch->edit;
    uint32_t index_type = tw_type_of(branch->module, branch->index)->result;
    TW_EMIT(edit, SpvOpLabel, tw_fresh_id(edit));
    for (uint32_t i = 1; i < branch->count; i++) {
        uint32_t chosen = tw_fresh_id(edit), next = tw_fresh_id(edit);
        uint32_t is_chosen =
            TW_VALUE(edit, SpvOpIEqual, tw_bool_type(edit), branch->parameters.items[0],
                     TW_CONSTANT(edit, SpvOpConstant, index_type, i));
        TW_EMIT(edit, SpvOpSelectionMerge, next, SpvSelectionControlMaskNone);
        TW_EMIT(edit, SpvOpBranchConditional, is_chosen, chosen, next);
        TW_EMIT(edit, SpvOpLabel, chosen);
        return_element(branch, i);
        TW_EMIT(edit, SpvOpLabel, next);
    }
    return_element(branch, 0);
}

// The branches go in a function, which leaves the caller's blocks as they are.
static void call_for_element(brancher *branch) {
    tw_editor *edit = &branch->edit;
    const tw_instruction *use = branch->use;
    add_argument(branch, branch->index);
    find_arguments(branch, use, branch->handle);
    uint32_t type = use->type ? use->type : tw_find_or_declare(edit, TW_WORDS(SpvOpTypeVoid, 0));
    uint32_t function = tw_begin_function(edit, type, branch->arguments, branch->parameters);
    write_choices(branch);
    TW_EMIT(edit, SpvOpFunctionEnd);
    tw_replace(edit, use);
    tw_put_call(edit, type, use->result ? use->result : tw_fresh_id(edit), function,
                branch->arguments);
}

static bool needs_derivatives(SpvOp opcode) {
    return opcode == SpvOpImageSampleImplicitLod || opcode == SpvOpImageSampleDrefImplicitLod ||
           opcode == SpvOpImageSampleProjImplicitLod ||
           opcode == SpvOpImageSampleProjDrefImplicitLod || opcode == SpvOpImageQueryLod;
}

void tw_branch_on_indices(tw_translator *translate) {
    const tw_spirv *module = &translate->module;
    brancher branch = {tw_begin_edits(translate->arena, &translate->module), module};
    TW_EACH_INSTRUCTION (at, module) {
        if (at->opcode == SpvOpDecorate && at->words[2] == SpvDecorationNonUniform)
            tw_remove(&branch.edit, at);
        uint32_t handle = at->result ? 3 : 1;
        if (at < module->instructions.items + module->first_function || handle >= at->count ||
            !at->is_id[handle] || tw_derived_from(module, at) ||
            !is_forbidden(module, at->words[handle]))
            continue;
        branch.use = at;
        branch.handle = handle;
        branch.index = tw_first_index(module, at->words[handle]);
        branch.count = tw_held_count(module, tw_root_variable(module, at->words[handle]));
        branch.arguments.count = branch.parameters.count = 0;
        if (needs_derivatives(at->opcode))
            select_element(&branch);
        else
            call_for_element(&branch);
    }
    tw_end_edits(&branch.edit);
    tw_remove_unused_handles(translate->arena, &translate->module);
}

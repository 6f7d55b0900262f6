#include "variants/translate/questions.h"

const char *tw_given_name(const tw_spirv *module, uint32_t target, uint32_t member) {
    for (uint32_t i = module->first_function; i--;) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpName && at->words[1] == target && member == TW_NONE)
            return (const char *)&at->words[2];
        if (at->opcode == SpvOpMemberName && at->words[1] == target && at->words[2] == member)
            return (const char *)&at->words[3];
    }
    return "";
}

const tw_instruction *tw_entry_point(const tw_spirv *module) {
    TW_EACH_INSTRUCTION (at, module)
        if (at->opcode == SpvOpEntryPoint)
            return at;
    return NULL;
}

const tw_instruction *tw_entry_function(const tw_spirv *module) {
    return tw_spirv_definition(module, tw_entry_point(module)->words[2]);
}

const tw_instruction *tw_type_of(const tw_spirv *module, uint32_t value) {
    return tw_spirv_definition(module, tw_spirv_definition(module, value)->type);
}

const tw_instruction *tw_global_variable(const tw_spirv *module, uint32_t index) {
    return tw_spirv_definition(module, module->globals.items[index]);
}

const tw_instruction *tw_first_statement(const tw_spirv *module) {
    const tw_instruction *at = tw_entry_function(module) + 1;
    while (at->opcode == SpvOpLabel || at->opcode == SpvOpVariable || tw_spirv_is_debug(at->opcode))
        at++;
    return at;
}

bool tw_is_last_statement(const tw_spirv *module, const tw_instruction *at) {
    if (at->opcode != SpvOpReturn)
        return false;
    while (at->opcode != SpvOpFunction)
        at--;
    return at == tw_entry_function(module);
}

bool tw_has_capability(const tw_spirv *module, SpvCapability capability) {
    for (const tw_instruction *at = module->instructions.items; at->opcode == SpvOpCapability; at++)
        if (at->words[1] == (uint32_t)capability)
            return true;
    return false;
}

bool tw_is_chain(const tw_instruction *at) {
    return at->opcode == SpvOpAccessChain || at->opcode == SpvOpInBoundsAccessChain;
}

uint32_t tw_decoration_or(const tw_spirv *module, uint32_t target, SpvDecoration decoration,
                          uint32_t otherwise) {
    const uint32_t *operand = tw_spirv_decoration(module, target, decoration);
    return operand ? *operand : otherwise;
}

const tw_instruction *tw_held_type(const tw_spirv *module, const tw_instruction *variable) {
    const tw_instruction *type = tw_spirv_pointee(module, variable);
    while (type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray)
        type = tw_spirv_definition(module, type->words[2]);
    return type;
}

uint32_t tw_held_count(const tw_spirv *module, const tw_instruction *variable) {
    const tw_instruction *type = tw_spirv_pointee(module, variable);
    return type->opcode == SpvOpTypeArray ? tw_spirv_array_length(module, type)
                                          : type->opcode != SpvOpTypeRuntimeArray;
}

const tw_instruction *tw_scalar_type(const tw_spirv *module, const tw_instruction *type) {
    return type->opcode == SpvOpTypeVector ? tw_spirv_definition(module, type->words[2]) : type;
}

bool tw_is_storage_buffer(const tw_spirv *module, const tw_instruction *variable) {
    return variable->words[3] == SpvStorageClassStorageBuffer ||
           tw_spirv_decoration(module, tw_held_type(module, variable)->result,
                               SpvDecorationBufferBlock);
}

bool tw_is_storage_image(const tw_instruction *type) {
    return type->opcode == SpvOpTypeImage && type->words[7] == 2 &&
           type->words[3] != SpvDimSubpassData;
}

const tw_instruction *tw_derived_from(const tw_spirv *module, const tw_instruction *at) {
    if (!tw_is_chain(at) && at->opcode != SpvOpLoad && at->opcode != SpvOpCopyObject &&
        at->opcode != SpvOpImage && at->opcode != SpvOpSampledImage &&
        at->opcode != SpvOpImageTexelPointer)
        return NULL;
    SpvOp type = tw_spirv_definition(module, at->type)->opcode;
    bool is_handle = type == SpvOpTypePointer || type == SpvOpTypeImage ||
                     type == SpvOpTypeSampler || type == SpvOpTypeSampledImage;
    return is_handle ? tw_spirv_definition(module, at->words[3]) : NULL;
}

const tw_instruction *tw_root_variable(const tw_spirv *module, uint32_t id) {
    const tw_instruction *at = tw_spirv_definition(module, id);
    while (at && at->opcode != SpvOpVariable)
        at = tw_derived_from(module, at);
    return at;
}

uint32_t tw_first_index(const tw_spirv *module, uint32_t id) {
    uint32_t index = 0;
    for (const tw_instruction *at = tw_spirv_definition(module, id); at;
         at = tw_derived_from(module, at))
        if (tw_is_chain(at) && at->count > 4)
            index = at->words[4];
    return index;
}

bool tw_is_non_uniform(const tw_spirv *module, uint32_t id) {
    for (const tw_instruction *at = tw_spirv_definition(module, id); at;
         at = tw_derived_from(module, at))
        if (tw_spirv_decoration(module, at->result, SpvDecorationNonUniform))
            return true;
    uint32_t index = tw_first_index(module, id);
    return index && tw_spirv_decoration(module, index, SpvDecorationNonUniform);
}

// What one vertex or primitive has of an input or an output. Some stages see several at once, and
// the outer array is then no part of the interface.
#ifndef TW_VARIANTS_SPIRV_VARYING_TYPES_H
#define TW_VARIANTS_SPIRV_VARYING_TYPES_H

#include "variants/spirv/module.h"

static inline SpvExecutionModel tw_spirv_model(const tw_spirv *module) {
    for (uint32_t i = 0; i < module->first_function; i++)
        if (module->instructions.items[i].opcode == SpvOpEntryPoint)
            return (SpvExecutionModel)module->instructions.items[i].words[1];
    return SpvExecutionModelMax;
}

// A variable's type, inside all of its arrays.
static inline const tw_instruction *tw_spirv_element(const tw_spirv *module,
                                                     const tw_instruction *variable) {
    const tw_instruction *type = tw_spirv_pointee(module, variable);
    while (type->opcode == SpvOpTypeArray)
        type = tw_spirv_definition(module, type->words[2]);
    return type;
}

// A block has the decoration on its members.
static inline bool tw_varying_is(const tw_spirv *module, const tw_instruction *variable,
                                 SpvDecoration decoration) {
    const tw_instruction *type = tw_spirv_element(module, variable);
    return tw_spirv_decoration(module, variable->result, decoration) ||
           (type->opcode == SpvOpTypeStruct &&
            tw_spirv_member_decoration(module, type->result, 0, decoration));
}

static inline bool tw_varying_is_arrayed(const tw_spirv *module, const tw_instruction *variable) {
    const bool is_input = variable->words[3] == SpvStorageClassInput;
    switch (tw_spirv_model(module)) {
    case SpvExecutionModelTessellationControl:
        return !tw_varying_is(module, variable, SpvDecorationPatch);
    case SpvExecutionModelTessellationEvaluation:
    case SpvExecutionModelGeometry:
        return is_input && !tw_varying_is(module, variable, SpvDecorationPatch);
    case SpvExecutionModelMeshEXT:
        return !is_input;
    case SpvExecutionModelFragment:
        return is_input && tw_varying_is(module, variable, SpvDecorationPerVertexKHR);
    default:
        return false;
    }
}

static inline const tw_instruction *tw_varying_type(const tw_spirv *module,
                                                    const tw_instruction *variable) {
    const tw_instruction *type = tw_spirv_pointee(module, variable);
    return type->opcode == SpvOpTypeArray && tw_varying_is_arrayed(module, variable)
               ? tw_spirv_definition(module, type->words[2])
               : type;
}

#endif

#include "variants/spirv/fuse/rows.h"

uint32_t tw_condition_type(tw_emitter *e) {
    return tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeBool, 0));
}

uint32_t tw_row_type(tw_emitter *e) {
    return tw_int_type(e, 4);
}

uint32_t tw_declare_rows(tw_emitter *e, SpvStorageClass storage, uint32_t count, uint32_t set,
                         uint32_t binding) {
    const uint32_t row = tw_row_type(e), length = tw_word_constant(e, tw_int_type(e, 1), count);
    const uint32_t array = e->bound++, block = e->bound++, variable = e->bound++;
    TW_EMIT(e, declarations, SpvOpTypeArray, array, row, length);
    TW_EMIT(e, declarations, SpvOpTypeStruct, block, array);
    const uint32_t pointer = tw_pointer_type(e, storage, block);
    TW_EMIT(e, declarations, SpvOpVariable, pointer, variable, storage);
    TW_EMIT(e, annotations, SpvOpDecorate, array, SpvDecorationArrayStride, 16);
    TW_EMIT(e, annotations, SpvOpMemberDecorate, block, 0, SpvDecorationOffset, 0);
    TW_EMIT(e, annotations, SpvOpDecorate, block, SpvDecorationBlock);
    TW_EMIT(e, annotations, SpvOpDecorate, variable, SpvDecorationDescriptorSet, set);
    TW_EMIT(e, annotations, SpvOpDecorate, variable, SpvDecorationBinding, binding);
    return variable;
}

uint32_t tw_row_address(tw_emitter *e, SpvStorageClass storage, uint32_t block, uint32_t index) {
    const uint32_t integer = tw_int_type(e, 1),
                   pointer = tw_pointer_type(e, storage, tw_row_type(e));
    const uint32_t zero = tw_word_constant(e, integer, 0),
                   place = tw_word_constant(e, integer, index);
    return TW_OP(e, SpvOpAccessChain, pointer, block, zero, place);
}

uint32_t tw_declare_varying(tw_emitter *e, SpvStorageClass storage, uint32_t type,
                            SpvDecoration decoration, uint32_t operand) {
    const uint32_t pointer = tw_pointer_type(e, storage, type), id = e->bound++;
    TW_EMIT(e, declarations, SpvOpVariable, pointer, id, storage);
    TW_EMIT(e, annotations, SpvOpDecorate, id, decoration, operand);
    if (decoration == SpvDecorationBuiltIn && operand == SpvBuiltInViewIndex)
        TW_EMIT(e, annotations, SpvOpDecorate, id, SpvDecorationFlat);
    if (decoration == SpvDecorationBuiltIn && operand == SpvBuiltInFragDepth)
        TW_EMIT(e, annotations, SpvOpDecorate, id, SpvDecorationInvariant);
    return *TW_PUSH(e->arena, &e->interface) = id;
}

uint32_t tw_begin_entry(tw_emitter *e) {
    const uint32_t nothing = tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeVoid, 0));
    const uint32_t signature = tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeFunction, 0, nothing));
    const uint32_t function =
        TW_OP(e, SpvOpFunction, nothing, SpvFunctionControlMaskNone, signature);
    const uint32_t label = e->bound++;
    TW_EMIT(e, code, SpvOpLabel, label);
    return function;
}

void tw_end_entry(tw_emitter *e) {
    TW_EMIT(e, code, SpvOpReturn);
    TW_EMIT(e, code, SpvOpFunctionEnd);
}

#include "variants/translate/es/redeclare.h"

void tw_redeclare_block(tw_editor *edit, const tw_instruction *variable, uint32_t type) {
    const tw_spirv *module = edit->module;
    uint32_t old = tw_held_type(module, variable)->result;
    TW_DECORATE(edit, type,
                tw_spirv_decoration(module, old, SpvDecorationBlock) ? SpvDecorationBlock
                                                                     : SpvDecorationBufferBlock);
    tw_set_name(edit, type, TW_NONE, tw_given_name(module, old, TW_NONE));
    const tw_instruction *array = tw_spirv_pointee(module, variable);
    if (array->opcode == SpvOpTypeArray)
        type = TW_TYPE(edit, SpvOpTypeArray, type, array->words[3]);
    tw_redeclare(edit, variable, type, (SpvStorageClass)variable->words[3], 0);
}

void tw_inherit_qualifiers(tw_editor *edit, const tw_instruction *old, uint32_t type,
                           uint32_t member) {
    static const SpvDecoration of_all[] = {SpvDecorationNonWritable, SpvDecorationRestrict};
    for (size_t d = 0; d < TW_COUNT(of_all); d++) {
        bool is_common = true;
        for (uint32_t i = 0; i + 2 < old->count; i++)
            is_common &= !!tw_spirv_member_decoration(edit->module, old->result, i, of_all[d]);
        if (is_common)
            TW_DECORATE_MEMBER(edit, type, member, of_all[d]);
    }
    for (uint32_t i = 0; i + 2 < old->count; i++)
        if (tw_spirv_member_decoration(edit->module, old->result, i, SpvDecorationCoherent)) {
            TW_DECORATE_MEMBER(edit, type, member, SpvDecorationCoherent);
            break;
        }
}

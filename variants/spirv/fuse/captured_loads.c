#include "variants/spirv/fuse/captured_loads.h"

static tw_captured_place enter_member(const tw_spirv *module, tw_captured_place place,
                                      uint32_t member) {
    const uint32_t holder = place.type->result;
    const uint32_t *stride =
        tw_spirv_member_decoration(module, holder, member, SpvDecorationMatrixStride);
    const bool by_row =
        stride && tw_spirv_member_decoration(module, holder, member, SpvDecorationRowMajor);
    place.bytes += *tw_spirv_member_decoration(module, holder, member, SpvDecorationOffset);
    place.column_stride = stride && !by_row ? *stride : 4;
    place.component_stride = by_row ? *stride : 4;
    place.type = tw_spirv_definition(module, place.type->words[2 + member]);
    return place;
}

static uint32_t stride_of(const tw_spirv *module, tw_captured_place place) {
    if (place.type->opcode == SpvOpTypeArray)
        return *tw_spirv_decoration(module, place.type->result, SpvDecorationArrayStride);
    return place.type->opcode == SpvOpTypeMatrix ? place.column_stride : place.component_stride;
}

static tw_captured_place enter(const tw_spirv *module, tw_captured_place place, uint32_t index) {
    if (place.type->opcode == SpvOpTypeStruct)
        return enter_member(module, place, index);
    place.bytes += index * stride_of(module, place);
    place.type = tw_spirv_definition(module, place.type->words[2]);
    return place;
}

tw_captured_place tw_follow_captured(const tw_captured_reader *r, tw_captured_place place,
                                     const tw_instruction *chain) {
    tw_emitter *e = r->e;
    const uint32_t word = tw_int_type(e, 1);
    for (uint32_t i = 4; i < chain->count; i++) {
        const tw_instruction *index = tw_spirv_definition(r->module, chain->words[i]);
        if (index->opcode == SpvOpConstant) {
            place = enter(r->module, place, index->words[3]);
            continue;
        }
        uint32_t more = r->ids[index->result];
        if (tw_spirv_definition(r->module, index->type)->words[2] != 32)
            more = TW_OP(e, SpvOpSConvert, word, more);
        more =
            TW_OP(e, SpvOpIMul, word, more, tw_word_constant(e, word, stride_of(r->module, place)));
        place.more = place.more ? TW_OP(e, SpvOpIAdd, word, place.more, more) : more;
        place = enter(r->module, place, 0);
    }
    return place;
}

static uint32_t load_scalar(const tw_captured_reader *r, tw_captured_place place) {
    tw_emitter *e = r->e;
    const uint32_t word = tw_int_type(e, 1), type = r->ids[place.type->result];
    const uint32_t pointer = tw_pointer_type(e, SpvStorageClassUniform, word);
    uint32_t row, component;
    if (place.more) {
        const uint32_t two = tw_word_constant(e, word, 2);
        uint32_t at = TW_OP(e, SpvOpIAdd, word, place.more, tw_word_constant(e, word, place.bytes));
        at = TW_OP(e, SpvOpShiftRightLogical, word, at, two);
        row = TW_OP(e, SpvOpShiftRightLogical, word, at, two);
        component = TW_OP(e, SpvOpBitwiseAnd, word, at, tw_word_constant(e, word, 3));
    } else {
        row = tw_word_constant(e, word, place.bytes / 16);
        component = tw_word_constant(e, word, place.bytes / 4 % 4);
    }
    const uint32_t zero = tw_word_constant(e, word, 0);
    const uint32_t address = TW_OP(e, SpvOpAccessChain, pointer, r->rows, zero, row, component);
    const uint32_t value = TW_OP(e, SpvOpLoad, word, address);
    return type == word ? value : TW_OP(e, SpvOpBitcast, type, value);
}

uint32_t tw_load_captured(const tw_captured_reader *r, tw_captured_place place) {
    const tw_instruction *type = place.type;
    if (type->opcode == SpvOpTypeInt || type->opcode == SpvOpTypeFloat)
        return load_scalar(r, place);
    const uint32_t count = type->opcode == SpvOpTypeStruct  ? type->count - 2
                           : type->opcode == SpvOpTypeArray ? tw_spirv_array_length(r->module, type)
                                                            : type->words[3];
    uint32_t *words = TW_NEW(r->e->arena, uint32_t, 3 + (size_t)count);
    words[0] = SpvOpCompositeConstruct;
    words[1] = r->ids[type->result];
    for (uint32_t i = 0; i < count; i++)
        words[3 + i] = tw_load_captured(r, enter(r->module, place, i));
    return tw_emit_value(r->e, words, 3 + count);
}

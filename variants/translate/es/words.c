// The scalar layout, and members of 8 or 16 bits.
#include "variants/translate/es/es.h"

#include "variants/translate/es/redeclare.h"

// Where a pointer into the block leads.
typedef struct place {
    const tw_instruction *type; // NULL for any other id
    uint32_t element;           // the id of the index in an array of blocks, or 0
    uint32_t dynamic, fixed;    // bytes: the id of a uint or 0, plus a number
    uint32_t matrix_stride;
    bool row_major;
    uint32_t component_stride; // in a column of a row-major matrix; else 0
} place;

typedef struct packer {
    tw_editor edit;
    const tw_spirv *module;
    const tw_instruction *variable;
    bool is_storage;
    uint32_t uint_type, block_pointer;
} packer;

static uint32_t apply(packer *pack, SpvOp opcode, uint32_t value, uint32_t constant) {
    return TW_VALUE(&pack->edit, opcode, pack->uint_type, value,
                    tw_uint_constant(&pack->edit, constant));
}

static uint32_t stride_of(const packer *pack, const place *at) {
    if (at->type->opcode == SpvOpTypeArray || at->type->opcode == SpvOpTypeRuntimeArray)
        return tw_decoration_or(pack->module, at->type->result, SpvDecorationArrayStride, 0);
    const tw_instruction *part = tw_spirv_definition(pack->module, at->type->words[2]);
    uint32_t bytes = tw_scalar_type(pack->module, part)->words[2] / 8;
    if (at->type->opcode == SpvOpTypeMatrix)
        return at->row_major ? bytes : at->matrix_stride;
    return at->component_stride ? at->component_stride : bytes;
}

static place part_at(const packer *pack, place at, uint32_t index) {
    const tw_spirv *module = pack->module;
    const tw_instruction *type = at.type;
    if (type->opcode != SpvOpTypeStruct) {
        at.fixed += index * stride_of(pack, &at);
        at.component_stride =
            type->opcode == SpvOpTypeMatrix && at.row_major ? at.matrix_stride : 0;
        at.type = tw_spirv_definition(module, type->words[2]);
        return at;
    }
    const uint32_t *offset =
        tw_spirv_member_decoration(module, type->result, index, SpvDecorationOffset);
    const uint32_t *stride =
        tw_spirv_member_decoration(module, type->result, index, SpvDecorationMatrixStride);
    at.fixed += offset ? *offset : 0;
    at.matrix_stride = stride ? *stride : 0;
    at.row_major = tw_spirv_member_decoration(module, type->result, index, SpvDecorationRowMajor);
    at.type = tw_spirv_definition(module, type->words[index + 2]);
    return at;
}

// 0 for a scalar, and for an array without a length.
static uint32_t count_parts(const packer *pack, const tw_instruction *type) {
    switch (type->opcode) {
    case SpvOpTypeStruct:
        return type->count - 2;
    case SpvOpTypeArray:
        return tw_spirv_array_length(pack->module, type);
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return type->words[3];
    default:
        return 0;
    }
}

static uint32_t end_of(const packer *pack, place at) {
    uint32_t count = count_parts(pack, at.type), end = count ? 0 : at.fixed + 1;
    for (uint32_t i = count && at.type->opcode != SpvOpTypeStruct ? count - 1 : 0; i < count; i++) {
        uint32_t part = end_of(pack, part_at(pack, at, i));
        end = part > end ? part : end;
    }
    return end;
}

static place follow(packer *pack, place at, uint32_t index) {
    const tw_instruction *known = tw_spirv_definition(pack->module, index);
    if (at.type == tw_spirv_pointee(pack->module, pack->variable) &&
        at.type->opcode == SpvOpTypeArray)
        return (place){tw_held_type(pack->module, pack->variable), index};
    if (known->opcode == SpvOpConstant)
        return part_at(pack, at, known->words[3]);
    uint32_t bytes =
        apply(pack, SpvOpIMul, TW_VALUE(&pack->edit, SpvOpUConvert, pack->uint_type, index),
              stride_of(pack, &at));
    at.dynamic =
        at.dynamic ? TW_VALUE(&pack->edit, SpvOpIAdd, pack->uint_type, at.dynamic, bytes) : bytes;
    return part_at(pack, at, 0);
}

// Some bits of the byte offset.
static uint32_t offset_bits(packer *pack, const place *at, uint32_t shift, uint32_t mask) {
    if (!at->dynamic)
        return tw_uint_constant(&pack->edit, at->fixed >> shift & mask);
    uint32_t bits = at->fixed ? apply(pack, SpvOpIAdd, at->dynamic, at->fixed) : at->dynamic;
    bits = shift ? apply(pack, SpvOpShiftRightLogical, bits, shift) : bits;
    return mask != UINT32_MAX ? apply(pack, SpvOpBitwiseAnd, bits, mask) : bits;
}

static uint32_t point_to_word(packer *pack, const place *at) {
    tw_editor *edit = &pack->edit;
    uint32_t words[8] = {SpvOpAccessChain,
                         TW_TYPE(edit, SpvOpTypePointer, pack->variable->words[3], pack->uint_type),
                         0, pack->variable->result, at->element};
    uint32_t count = at->element ? 5 : 4;
    words[count++] = tw_uint_constant(edit, 0);
    words[count++] = offset_bits(pack, at, pack->is_storage ? 2 : 4, UINT32_MAX);
    if (!pack->is_storage)
        words[count++] = offset_bits(pack, at, 2, 3);
    return tw_put_value(edit, words, count);
}

static uint32_t first_bit(packer *pack, const place *at) {
    return apply(pack, SpvOpIMul, offset_bits(pack, at, 0, 3), 8);
}

static uint32_t load(packer *pack, place at) {
    tw_editor *edit = &pack->edit;
    tw_indices parts = {0};
    for (uint32_t i = 0; i < count_parts(pack, at.type); i++) {
        uint32_t part = load(pack, part_at(pack, at, i));
        *TW_PUSH(edit->arena, &parts) = part;
    }
    if (parts.count)
        return tw_construct(edit, at.type->result, parts);
    uint32_t bits = TW_VALUE(edit, SpvOpLoad, pack->uint_type, point_to_word(pack, &at));
    if (at.type->words[2] < 32)
        bits = TW_VALUE(edit, SpvOpShiftRightLogical, pack->uint_type, bits, first_bit(pack, &at));
    return tw_from_bits(edit, at.type, bits);
}

// Another invocation may be writing the rest of the word.
static void store_in_word(packer *pack, const place *at, uint32_t bits) {
    tw_editor *edit = &pack->edit;
    uint32_t type = pack->uint_type, shift = first_bit(pack, at);
    uint32_t pointer = point_to_word(pack, at), scope = tw_uint_constant(edit, SpvScopeDevice);
    uint32_t relaxed = tw_uint_constant(edit, SpvMemorySemanticsMaskNone);
    uint32_t mask = TW_VALUE(edit, SpvOpShiftLeftLogical, type,
                             tw_uint_constant(edit, (1u << at->type->words[2]) - 1), shift);
    bits = TW_VALUE(edit, SpvOpShiftLeftLogical, type, bits, shift);
    TW_VALUE(edit, SpvOpAtomicAnd, type, pointer, scope, relaxed,
             TW_VALUE(edit, SpvOpNot, type, mask));
    TW_VALUE(edit, SpvOpAtomicOr, type, pointer, scope, relaxed, bits);
}

static void store(packer *pack, place at, uint32_t value) {
    tw_editor *edit = &pack->edit;
    uint32_t count = count_parts(pack, at.type);
    for (uint32_t i = 0; i < count; i++) {
        place part = part_at(pack, at, i);
        store(pack, part, TW_VALUE(edit, SpvOpCompositeExtract, part.type->result, value, i));
    }
    if (count)
        return;
    uint32_t bits = tw_to_bits(edit, at.type, value);
    if (at.type->words[2] < 32)
        store_in_word(pack, &at, bits);
    else
        TW_EMIT(edit, SpvOpStore, point_to_word(pack, &at), bits);
}

static uint32_t count_elements(packer *pack, place block, uint32_t member) {
    tw_editor *edit = &pack->edit;
    place array = part_at(pack, block, member);
    uint32_t pointer = pack->variable->result, type = pack->uint_type;
    if (block.element)
        pointer = TW_VALUE(edit, SpvOpAccessChain, pack->block_pointer, pointer, block.element);
    uint32_t bytes = apply(pack, SpvOpIMul, TW_VALUE(edit, SpvOpArrayLength, type, pointer, 0), 4);
    return apply(pack, SpvOpUDiv, apply(pack, SpvOpISub, bytes, array.fixed),
                 stride_of(pack, &array));
}

// On an int, the word's operation gives the same bits, but for the least and the greatest.
static bool rewrite_atomic(packer *pack, const tw_instruction *at, const place *target) {
    tw_editor *edit = &pack->edit;
    if (at->opcode <= SpvOpAtomicStore || at->opcode > SpvOpAtomicXor ||
        at->opcode == SpvOpAtomicSMin || at->opcode == SpvOpAtomicSMax)
        return false;
    uint32_t *words = tw_copy(edit->arena, at->words, at->count * sizeof *words);
    words[1] = pack->uint_type;
    words[3] = point_to_word(pack, target);
    for (uint32_t i = at->opcode == SpvOpAtomicCompareExchange ? 7 : 6; i < at->count; i++)
        words[i] = tw_to_bits(edit, target->type, words[i]);
    tw_give_result(edit, at,
                   tw_from_bits(edit, target->type, tw_put_value(edit, words, at->count)));
    return true;
}

static bool rewrite(packer *pack, place *places, const tw_instruction *at, place target) {
    tw_replace(&pack->edit, at);
    if (tw_derived_from(pack->module, at)) {
        for (uint32_t i = 4; i < at->count; i++)
            target = follow(pack, target, at->words[i]);
        places[at->result] = target;
    } else if (at->opcode == SpvOpLoad) {
        tw_give_result(&pack->edit, at, load(pack, target));
    } else if (at->opcode == SpvOpStore) {
        store(pack, target, at->words[2]);
    } else if (at->opcode == SpvOpArrayLength) {
        tw_give_result(&pack->edit, at, count_elements(pack, target, at->words[4]));
    } else {
        return rewrite_atomic(pack, at, &target);
    }
    return true;
}

static void declare_words(packer *pack) {
    tw_editor *edit = &pack->edit;
    const tw_instruction *old = tw_held_type(pack->module, pack->variable);
    uint32_t array =
        pack->is_storage
            ? tw_strided_array(edit, pack->uint_type, 0, 4)
            : tw_strided_array(edit, TW_TYPE(edit, SpvOpTypeVector, pack->uint_type, 4),
                               (end_of(pack, (place){old}) + 15) / 16, 16);
    uint32_t type = tw_fresh_id(edit);
    tw_put_words(edit, &edit->declarations, TW_WORDS(SpvOpTypeStruct, type, array));
    TW_DECORATE_MEMBER(edit, type, 0, SpvDecorationOffset, 0);
    tw_inherit_qualifiers(edit, old, type, 0);
    tw_set_name(edit, type, 0, "words");
    tw_undecorate(edit, pack->variable->result, SpvDecorationNonReadable);
    tw_redeclare_block(edit, pack->variable, type);
    pack->block_pointer = TW_TYPE(edit, SpvOpTypePointer, pack->variable->words[3], type);
}

void tw_lower_to_words(tw_translator *translate, uint32_t variable) {
    const tw_spirv *module = &translate->module;
    packer pack = {tw_begin_edits(translate->arena, &translate->module), module,
                   tw_spirv_definition(module, variable)};
    pack.is_storage = tw_is_storage_buffer(module, pack.variable);
    pack.uint_type = tw_uint_type(&pack.edit);
    declare_words(&pack);
    place *places = TW_NEW(translate->arena, place, module->bound);
    places[variable].type = tw_spirv_pointee(module, pack.variable);
    for (uint32_t i = module->first_function; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        uint32_t word = at->result ? 3 : 1;
        if (word < at->count && at->is_id[word] && places[at->words[word]].type &&
            !rewrite(&pack, places, at, places[at->words[word]]))
            tw_refuse(
                translate, "lay it out as std430, with 32-bit members",
                "OpenGL ES has no layout for '%s', and its atomic operation cannot be done on "
                "plain words",
                tw_given_name(module, variable, TW_NONE));
    }
    tw_end_edits(&pack.edit);
}

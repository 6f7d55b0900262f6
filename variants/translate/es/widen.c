// A narrow integer is kept as the 32-bit one of the same value, so what may overflow is cut back.
#include "variants/translate/es/es.h"

#include <math.h>
#include <string.h>

static uint32_t widen_constant(uint32_t half) {
    int exponent = (int)(half >> 10 & 0x1F);
    float fraction = (float)(half & 0x3FF);
    float value = exponent ? ldexpf(1024 + fraction, exponent - 25) : ldexpf(fraction, -24);
    if (exponent == 0x1F)
        value = half & 0x3FF ? NAN : INFINITY;
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits | (half & 0x8000) << 16;
}

static bool is_narrow(const tw_instruction *scalar, SpvOp opcode) {
    return scalar->opcode == opcode && scalar->words[2] < 32;
}

static uint32_t low_bits(tw_editor *edit, uint32_t type, bool is_signed, uint32_t value,
                         uint32_t count) {
    return TW_VALUE(edit, is_signed ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract, type, value,
                    tw_uint_constant(edit, 0), tw_uint_constant(edit, count));
}

uint32_t tw_to_bits(tw_editor *edit, const tw_instruction *scalar, uint32_t value) {
    uint32_t type = tw_uint_type(edit);
    if (is_narrow(scalar, SpvOpTypeFloat)) {
        uint32_t real = TW_TYPE(edit, SpvOpTypeFloat, 32);
        uint32_t both = TW_VALUE(
            edit, SpvOpCompositeConstruct, TW_TYPE(edit, SpvOpTypeVector, real, 2),
            TW_VALUE(edit, SpvOpFConvert, real, value), TW_CONSTANT(edit, SpvOpConstant, real, 0));
        return tw_call_standard(edit, type, GLSLstd450PackHalf2x16, both);
    }
    if (is_narrow(scalar, SpvOpTypeInt))
        return low_bits(edit, type, false, TW_VALUE(edit, SpvOpUConvert, type, value),
                        scalar->words[2]);
    return scalar->result == type ? value : TW_VALUE(edit, SpvOpBitcast, type, value);
}

uint32_t tw_from_bits(tw_editor *edit, const tw_instruction *scalar, uint32_t bits) {
    if (is_narrow(scalar, SpvOpTypeFloat)) {
        uint32_t real = TW_TYPE(edit, SpvOpTypeFloat, 32);
        uint32_t both = tw_call_standard(edit, TW_TYPE(edit, SpvOpTypeVector, real, 2),
                                         GLSLstd450UnpackHalf2x16, bits);
        return TW_VALUE(edit, SpvOpFConvert, scalar->result,
                        TW_VALUE(edit, SpvOpCompositeExtract, real, both, 0));
    }
    if (is_narrow(scalar, SpvOpTypeInt))
        return low_bits(edit, scalar->result, scalar->words[3],
                        TW_VALUE(edit, SpvOpUConvert, scalar->result, bits), scalar->words[2]);
    return scalar->result == tw_uint_type(edit)
               ? bits
               : TW_VALUE(edit, SpvOpBitcast, scalar->result, bits);
}

static uint32_t rows_of(const tw_instruction *type) {
    return type->opcode == SpvOpTypeVector ? type->words[3] : 1;
}

// By way of the words that the value fills.
static uint32_t cast_bits(tw_editor *edit, const tw_instruction *at) {
    const tw_instruction *from = tw_type_of(edit->module, at->words[3]);
    const tw_instruction *to = tw_spirv_definition(edit->module, at->type);
    const tw_instruction *scalar = tw_scalar_type(edit->module, from);
    uint32_t words[4] = {0}, parts[4] = {0}, type = tw_uint_type(edit);
    for (uint32_t i = 0, bit = 0; i < rows_of(from); i++, bit += scalar->words[2]) {
        uint32_t part =
            from == scalar ? at->words[3]
                           : TW_VALUE(edit, SpvOpCompositeExtract, scalar->result, at->words[3], i);
        part = tw_to_bits(edit, scalar, part);
        if (bit % 32)
            part = TW_VALUE(edit, SpvOpBitwiseOr, type, words[bit / 32],
                            TW_VALUE(edit, SpvOpShiftLeftLogical, type, part,
                                     tw_uint_constant(edit, bit % 32)));
        words[bit / 32] = part;
    }
    scalar = tw_scalar_type(edit->module, to);
    for (uint32_t i = 0, bit = 0; i < rows_of(to); i++, bit += scalar->words[2]) {
        uint32_t part = words[bit / 32];
        if (bit % 32)
            part = TW_VALUE(edit, SpvOpShiftRightLogical, type, part,
                            tw_uint_constant(edit, bit % 32));
        parts[i] = tw_from_bits(edit, scalar, part);
    }
    return to == scalar ? parts[0] : tw_construct(edit, at->type, (tw_indices){parts, rows_of(to)});
}

static bool may_overflow(SpvOp opcode) {
    return opcode == SpvOpIAdd || opcode == SpvOpISub || opcode == SpvOpIMul ||
           opcode == SpvOpSNegate || opcode == SpvOpNot || opcode == SpvOpShiftLeftLogical ||
           opcode == SpvOpSConvert || opcode == SpvOpUConvert || opcode == SpvOpExtInst;
}

// The operation says how its operand is extended, whatever that one's type says.
static void rewrite_integer(tw_editor *edit, const tw_instruction *at) {
    const tw_spirv *module = edit->module;
    const tw_instruction *scalar = tw_scalar_type(module, tw_spirv_definition(module, at->type));
    bool converts = at->opcode == SpvOpSConvert || at->opcode == SpvOpUConvert;
    if (!converts && !is_narrow(scalar, SpvOpTypeInt))
        return;
    uint32_t *words = tw_copy(edit->arena, at->words, at->count * sizeof *words);
    tw_replace(edit, at);
    const tw_instruction *from = converts ? tw_type_of(module, at->words[3]) : NULL;
    const tw_instruction *part = from ? tw_scalar_type(module, from) : NULL;
    if (part && is_narrow(part, SpvOpTypeInt) && part->words[3] != (at->opcode == SpvOpSConvert))
        words[3] = low_bits(edit, from->result, !part->words[3], words[3], part->words[2]);
    uint32_t value = tw_put_value(edit, words, at->count);
    if (is_narrow(scalar, SpvOpTypeInt))
        value = low_bits(edit, at->type, scalar->words[3], value, scalar->words[2]);
    tw_give_result(edit, at, value);
}

static bool has_narrow_parts(const tw_spirv *module, const tw_instruction *type) {
    const tw_instruction *scalar = tw_scalar_type(module, type);
    return is_narrow(scalar, SpvOpTypeInt) || is_narrow(scalar, SpvOpTypeFloat);
}

void tw_widen_types(tw_translator *translate) {
    const tw_spirv *module = &translate->module;
    tw_editor edit = tw_begin_edits(translate->arena, &translate->module);
    TW_EACH_INSTRUCTION (at, module) {
        const tw_instruction *type = tw_spirv_definition(module, at->type);
        if (is_narrow(at, SpvOpTypeInt) || is_narrow(at, SpvOpTypeFloat)) {
            tw_replace(&edit, at);
            tw_put_copy(&edit, at)[2] = 32;
        } else if ((at->opcode == SpvOpConstant || at->opcode == SpvOpSpecConstant) &&
                   is_narrow(type, SpvOpTypeFloat)) {
            tw_replace(&edit, at);
            tw_put_copy(&edit, at)[3] = widen_constant(at->words[3]);
        } else if (at->opcode == SpvOpBitcast &&
                   (has_narrow_parts(module, type) ||
                    has_narrow_parts(module, tw_type_of(module, at->words[3])))) {
            tw_replace(&edit, at);
            tw_give_result(&edit, at, cast_bits(&edit, at));
        } else if (may_overflow(at->opcode)) {
            rewrite_integer(&edit, at);
        }
    }
    tw_end_edits(&edit);
}

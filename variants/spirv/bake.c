// Turns specialization constants into ordinary ones.
#include "variants/spirv/rewrite.h"

#include <string.h>

static uint32_t half_bits(int32_t value) {
    float single = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &single, sizeof bits);
    uint32_t sign = bits >> 16 & 0x8000, size = bits & INT32_MAX;
    const uint32_t infinity = 0x7C00, rebias = (127 - 15) << 10;
    uint32_t rounded = size ? ((size + 0xFFF + (size >> 13 & 1)) >> 13) - rebias : 0;
    return sign | (rounded < infinity ? rounded : infinity);
}

// A number as a constant of this type holds it.
static uint64_t convert(const tw_instruction *type, int32_t value) {
    uint32_t width = type->words[2];
    if (type->opcode == SpvOpTypeInt) {
        uint64_t sign = (uint64_t)1 << (width - 1), kept = (uint64_t)value & (sign - 1 + sign);
        return type->words[3] ? (kept ^ sign) - sign : kept;
    }
    union {
        float single;
        uint32_t bits;
    } narrow = {(float)value};
    union {
        double twice;
        uint64_t bits;
    } wide = {value};
    return width == 64 ? wide.bits : width == 32 ? narrow.bits : half_bits(value);
}

static void write_constant(tw_arena *arena, const tw_spirv *module, const tw_instruction *at,
                           int32_t value, tw_words *out) {
    const tw_instruction *type = tw_spirv_definition(module, at->type);
    uint32_t words[5] = {tw_spirv_first_word(value ? SpvOpConstantTrue : SpvOpConstantFalse, 3),
                         at->type, at->result};
    if (type->opcode != SpvOpTypeBool) {
        uint64_t bits = convert(type, value);
        words[0] = tw_spirv_first_word(SpvOpConstant, type->words[2] == 64 ? 5 : 4);
        words[3] = (uint32_t)bits;
        words[4] = (uint32_t)(bits >> 32);
    }
    tw_words_append(arena, out, words, words[0] >> 16);
}

static tw_words set_values(tw_arena *arena, const tw_spirv *module, tw_bakes bakes) {
    const tw_bake **baked = TW_NEW(arena, const tw_bake *, module->bound);
    tw_words out = {0};
    tw_words_append(arena, &out, module->header, TW_SPIRV_HEADER_WORDS);
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        bool is_id = at->opcode == SpvOpDecorate && at->words[2] == SpvDecorationSpecId;
        for (uint32_t b = 0; is_id && b < bakes.count; b++)
            if (bakes.items[b].has_value && bakes.items[b].id == at->words[3])
                baked[at->words[1]] = &bakes.items[b];
        if (baked[at->result])
            write_constant(arena, module, at, baked[at->result]->value, &out);
        else if (!is_id || !baked[at->words[1]])
            tw_words_append(arena, &out, at->words, at->count);
    }
    return out;
}

static bool has_fixed_operands(const tw_instruction *at, const bool *fixed) {
    for (uint32_t i = 3; i < at->count; i++)
        if (at->is_id[i] && !fixed[at->words[i]])
            return false;
    return true;
}

// Reflection, the validator and some drivers go by an ordinary constant, and pass over the rest.
static tw_words fold(tw_arena *arena, const tw_spirv *module) {
    const tw_instruction *size = tw_spirv_builtin(module, SpvBuiltInWorkgroupSize);
    bool *fixed = TW_NEW(arena, bool, module->bound);
    tw_words out = {0};
    tw_words_append(arena, &out, module->header, TW_SPIRV_HEADER_WORDS);
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        uint32_t value = 0;
        if (at->opcode == SpvOpSpecConstantOp && has_fixed_operands(at, fixed) &&
            tw_spirv_evaluate(module, at->result, &value)) {
            write_constant(arena, module, at, (int32_t)value, &out);
            fixed[at->result] = true;
            continue;
        }
        uint32_t *words = tw_words_append(arena, &out, at->words, at->count);
        if (at->opcode == SpvOpSpecConstantComposite && has_fixed_operands(at, fixed))
            words[0] = tw_spirv_first_word(SpvOpConstantComposite, at->count);
        SpvOp opcode = (SpvOp)(words[0] & SpvOpCodeMask);
        fixed[at->result] = opcode >= SpvOpConstantTrue && opcode <= SpvOpConstantNull;
        if (size && opcode == SpvOpExecutionMode && words[2] == SpvExecutionModeLocalSize)
            for (uint32_t axis = 0; axis < 3; axis++)
                tw_spirv_evaluate(module, size->words[3 + axis], &words[3 + axis]);
    }
    return out;
}

static bool is_count(uint32_t number) {
    return number && number <= INT32_MAX;
}

static const char *find_empty(const tw_spirv *module) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpTypeArray && !is_count(tw_spirv_array_length(module, at)))
            return "a specialization keyword gives an array a length below 1";
        if (at->opcode == SpvOpExecutionMode && at->words[2] == SpvExecutionModeLocalSize &&
            !(is_count(at->words[3]) && is_count(at->words[4]) && is_count(at->words[5])))
            return "a specialization keyword gives the workgroup a size below 1";
    }
    return NULL;
}

const char *tw_bake_module(tw_arena *arena, tw_bakes bakes, tw_spirv *module) {
    if (!bakes.count)
        return NULL;
    if (!tw_spirv_parse(arena, set_values(arena, module, bakes), module) ||
        !tw_spirv_parse(arena, fold(arena, module), module))
        return "it cannot be parsed";
    return find_empty(module);
}

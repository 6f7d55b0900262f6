// The mean is rounded as storing it in the resolved image would, since a shader may magnify the
// smallest difference.
#include "variants/spirv/resolve.h"

#include <GLSL.std.450.h>

// The exponent bits of a 32-bit float: all of them, and those of 2^-14, 2^16 and 2^127.
#define EXPONENT 0x7F800000
#define LEAST_SMALL_EXPONENT 0x38800000
#define PAST_SMALL_EXPONENTS 0x47800000
#define GREATEST_EXPONENT 0x7F000000

#define FLOATS(e, opcode, ...) TW_OP(e, opcode, tw_float_type(e, 4), __VA_ARGS__)
#define GLSL(e, name, ...) \
    FLOATS(e, SpvOpExtInst, tw_glsl_functions(e), GLSLstd450##name, __VA_ARGS__)

static uint32_t floats(tw_emitter *e, const float values[4]) {
    uint32_t words[3 + 4] = {SpvOpConstantComposite, tw_float_type(e, 4)};
    for (uint32_t i = 0; i < 4; i++)
        words[3 + i] = tw_float_constant(e, values[i]);
    return tw_emit_declaration(e, 2, words, TW_COUNT(words));
}

static uint32_t four_floats(tw_emitter *e, float value) {
    return floats(e, (float[]){value, value, value, value});
}

static uint32_t four_integers(tw_emitter *e, uint32_t value) {
    const uint32_t one = tw_word_constant(e, tw_int_type(e, 1), value), type = tw_int_type(e, 4);
    return tw_emit_declaration(e, 2, TW_WORDS(SpvOpConstantComposite, type, 0, one, one, one, one));
}

static uint32_t times(tw_emitter *e, uint32_t value, float factor) {
    const uint32_t constant = four_floats(e, factor);
    return FLOATS(e, SpvOpFMul, value, constant);
}

static uint32_t plus(tw_emitter *e, uint32_t value, float term) {
    const uint32_t constant = four_floats(e, term);
    return FLOATS(e, SpvOpFAdd, value, constant);
}

static uint32_t power(tw_emitter *e, uint32_t value, float exponent) {
    const uint32_t constant = four_floats(e, exponent);
    return GLSL(e, Pow, value, constant);
}

static uint32_t compare(tw_emitter *e, SpvOp opcode, uint32_t a, uint32_t b) {
    const uint32_t boolean = tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeBool, 0));
    return TW_OP(e, opcode, tw_vector_type(e, boolean, 4), a, b);
}

// Red, green and blue are `low` where `value` is at most `knee`, and else `high`.
static uint32_t join_curve(tw_emitter *e, uint32_t value, float knee, uint32_t low, uint32_t high) {
    const uint32_t is_low = compare(e, SpvOpFOrdLessThanEqual, value, four_floats(e, knee));
    const uint32_t curved = FLOATS(e, SpvOpSelect, is_low, low, high);
    return FLOATS(e, SpvOpVectorShuffle, curved, value, 0, 1, 2, 7);
}

static uint32_t encode_srgb(tw_emitter *e, uint32_t value) {
    const uint32_t high = plus(e, times(e, power(e, value, 1 / 2.4F), 1.055F), -0.055F);
    return join_curve(e, value, 0.0031308F, times(e, value, 12.92F), high);
}

static uint32_t decode_srgb(tw_emitter *e, uint32_t value) {
    const uint32_t high = power(e, times(e, plus(e, value, 0.055F), 1 / 1.055F), 2.4F);
    return join_curve(e, value, 0.04045F, times(e, value, 1 / 12.92F), high);
}

static uint32_t round_normalized(tw_emitter *e, const tw_format_info *format, uint32_t value) {
    float steps[4], step[4];
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t bits = format->bits[i] - (format->encoding == TW_SNORM);
        steps[i] = format->bits[i] ? (float)((1u << bits) - 1) : 1;
        step[i] = 1 / steps[i];
    }
    const uint32_t up = floats(e, steps), down = floats(e, step);
    value = FLOATS(e, SpvOpFMul, value, up);
    value = GLSL(e, RoundEven, value);
    return FLOATS(e, SpvOpFMul, value, down);
}

// Floats under 32 bits have five bits of exponent. Vulkan lets a device round them either way.
static uint32_t round_small_float(tw_emitter *e, const tw_format_info *format, uint32_t value) {
    float steps[4], step[4];
    for (uint32_t i = 0; i < 4; i++) {
        steps[i] = (float)(1u << format->bits[i]);
        step[i] = 1 / steps[i];
    }
    const uint32_t up = floats(e, steps), down = floats(e, step), integers = tw_int_type(e, 4);
    const uint32_t mask = four_integers(e, EXPONENT), top = four_integers(e, GREATEST_EXPONENT);
    const uint32_t least = four_integers(e, LEAST_SMALL_EXPONENT);
    const uint32_t most = four_integers(e, PAST_SMALL_EXPONENTS);
    uint32_t exponent = TW_OP(e, SpvOpBitcast, integers, value);
    exponent = TW_OP(e, SpvOpBitwiseAnd, integers, exponent, mask);
    exponent = TW_OP(e, SpvOpExtInst, integers, tw_glsl_functions(e), GLSLstd450SClamp, exponent,
                     least, most);
    uint32_t inverse = TW_OP(e, SpvOpISub, integers, top, exponent);
    inverse = FLOATS(e, SpvOpBitcast, inverse);
    const uint32_t unit = FLOATS(e, SpvOpBitcast, exponent);
    value = FLOATS(e, SpvOpFMul, value, inverse);
    value = FLOATS(e, SpvOpFMul, value, up);
    value = GLSL(e, Trunc, value);
    value = FLOATS(e, SpvOpFMul, value, down);
    return FLOATS(e, SpvOpFMul, value, unit);
}

static uint32_t round_to_format(tw_emitter *e, const tw_format_info *format, uint32_t value) {
    if (format->encoding == TW_FLOAT || format->encoding == TW_UFLOAT)
        return format->bits[0] > 10 ? value : round_small_float(e, format, value);
    if (format->encoding == TW_SRGB)
        return decode_srgb(e, round_normalized(e, format, encode_srgb(e, value)));
    return round_normalized(e, format, value);
}

static uint32_t read_sample(tw_emitter *e, const tw_instruction *at, uint32_t sample) {
    const uint32_t index = tw_word_constant(e, tw_int_type(e, 1), sample);
    uint32_t *words = tw_words_append(e->arena, &e->code, at->words, at->count);
    words[at->count - 1] = index;
    return words[2] = e->bound++;
}

uint32_t tw_emit_resolve(tw_emitter *e, const tw_instruction *at, const tw_texel_rules *rules) {
    const uint32_t first = read_sample(e, at, 0);
    uint32_t sum = first;
    for (uint32_t i = 1; i < rules->resolved_samples; i++) {
        const uint32_t next = read_sample(e, at, i);
        sum = FLOATS(e, SpvOpFAdd, sum, next);
    }
    const uint32_t mean = times(e, sum, 1 / (float)rules->resolved_samples);
    const uint32_t rounded = round_to_format(e, tw_format_find(rules->resolved_format), mean);
    // Away from edges the samples agree, and are exact in whatever format the device gave the
    // image.
    const uint32_t is_exact = compare(e, SpvOpFOrdEqual, mean, first);
    return FLOATS(e, SpvOpSelect, is_exact, first, rounded);
}

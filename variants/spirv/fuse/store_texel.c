#include "variants/spirv/fuse/store_texel.h"

#include <GLSL.std.450.h>
#include <math.h>
#include <string.h>

#define GLSL(e, type, function, ...) \
    TW_OP(e, SpvOpExtInst, type, tw_glsl_functions(e), GLSLstd450##function, __VA_ARGS__)

static bool is_integer(const tw_format_info *format) {
    return format->encoding == TW_UINT || format->encoding == TW_SINT;
}

static uint32_t unsigned_type(tw_emitter *e, uint32_t rows) {
    return tw_vector_type(e, tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeInt, 0, 32, 0)), rows);
}

uint32_t tw_texel_type(tw_emitter *e, const tw_format_info *format, uint32_t rows) {
    return format->encoding == TW_UINT   ? unsigned_type(e, rows)
           : format->encoding == TW_SINT ? tw_int_type(e, rows)
                                         : tw_float_type(e, rows);
}

static uint32_t words_of(tw_emitter *e, uint32_t scalar, const uint32_t bits[4]) {
    uint32_t words[3 + 4] = {SpvOpConstantComposite, tw_vector_type(e, scalar, 4)};
    for (uint32_t i = 0; i < 4; i++)
        words[3 + i] = tw_word_constant(e, scalar, bits[i]);
    return tw_emit_declaration(e, 2, words, TW_COUNT(words));
}

static uint32_t floats(tw_emitter *e, const float values[4]) {
    uint32_t bits[4];
    memcpy(bits, values, sizeof bits);
    return words_of(e, tw_float_type(e, 1), bits);
}

static uint32_t all(tw_emitter *e, float value) {
    return floats(e, (float[]){value, value, value, value});
}

static uint32_t conditions(tw_emitter *e) {
    return tw_vector_type(e, tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeBool, 0)), 4);
}

// A driver may not fold the result away, or reorder what leads to it.
static uint32_t exactly(tw_emitter *e, uint32_t value) {
    tw_emit_words(e, &e->annotations, TW_WORDS(SpvOpDecorate, value, SpvDecorationNoContraction));
    return value;
}

// A channel that the format lacks takes the first one's.
static int bits_of(const tw_format_info *format, uint32_t channel) {
    return format->bits[channel < format->channels ? channel : 0];
}

uint32_t tw_pad_texel(tw_emitter *e, const tw_format_info *format, uint32_t value, uint32_t rows) {
    const uint32_t type = tw_texel_type(e, format, 4);
    const uint32_t rest = is_integer(format)
                              ? words_of(e, tw_texel_type(e, format, 1), (uint32_t[]){0, 0, 0, 1})
                              : floats(e, (float[]){0, 0, 0, 1});
    uint32_t words[5 + 4] = {SpvOpVectorShuffle, type, 0, value, rest};
    if (rows == 1)
        return TW_OP(e, SpvOpCompositeInsert, type, value, rest, 0);
    for (uint32_t i = 0; i < 4; i++)
        words[5 + i] = i < rows ? i : rows + i;
    return tw_emit_value(e, words, TW_COUNT(words));
}

static uint32_t saturate_integers(tw_emitter *e, const tw_format_info *format, uint32_t value) {
    const bool is_signed = format->encoding == TW_SINT;
    const uint32_t type = tw_texel_type(e, format, 4), scalar = tw_texel_type(e, format, 1);
    uint32_t least[4], most[4];
    for (uint32_t i = 0; i < 4; i++) {
        most[i] = UINT32_MAX >> (32 - bits_of(format, i) + is_signed);
        least[i] = ~most[i];
    }
    const uint32_t high = words_of(e, scalar, most);
    if (!is_signed)
        return GLSL(e, type, UMin, value, high);
    const uint32_t low = words_of(e, scalar, least);
    return GLSL(e, type, SClamp, value, low, high);
}

// The constants of a curve with a linear foot: x * slope up to `knee`, and from there on
// pow(x * gain + lift, power) * scale + offset. Alpha stays linear.
typedef struct curve {
    float knee, slope, gain, lift, power, scale, offset;
} curve;

static const curve to_srgb = {0.0031308F, 12.92F, 1, 0, 1 / 2.4F, 1.055F, -0.055F};
static const curve from_srgb = {0.04045F, 1 / 12.92F, 1 / 1.055F, 0.055F / 1.055F, 2.4F, 1, 0};

static uint32_t scale_and_add(tw_emitter *e, uint32_t value, float scale, float offset) {
    const uint32_t type = tw_float_type(e, 4);
    if (scale == 1)
        return value;
    value = TW_OP(e, SpvOpFMul, type, value, all(e, scale));
    return TW_OP(e, SpvOpFAdd, type, value, all(e, offset));
}

static uint32_t follow_curve(tw_emitter *e, const curve *shape, uint32_t value) {
    const uint32_t type = tw_float_type(e, 4), condition = conditions(e);
    const uint32_t foot = TW_OP(e, SpvOpFMul, type, value, all(e, shape->slope));
    uint32_t rest = scale_and_add(e, value, shape->gain, shape->lift);
    const uint32_t power = all(e, shape->power);
    rest = scale_and_add(e, GLSL(e, type, Pow, rest, power), shape->scale, shape->offset);
    const uint32_t is_low = TW_OP(e, SpvOpFOrdLessThanEqual, condition, value, all(e, shape->knee));
    const uint32_t curved = TW_OP(e, SpvOpSelect, type, is_low, foot, rest);
    return TW_OP(e, SpvOpVectorShuffle, type, curved, value, 0, 1, 2, 7);
}

// To the nearest step. NaN becomes 0.
static uint32_t round_to_steps(tw_emitter *e, const tw_format_info *format, uint32_t value) {
    const bool is_signed = format->encoding == TW_SNORM;
    const uint32_t type = tw_float_type(e, 4), zero = all(e, 0), one = all(e, 1);
    const uint32_t least = is_signed ? all(e, -1) : zero;
    float counts[4];
    for (uint32_t i = 0; i < 4; i++)
        counts[i] = ldexpf(1, bits_of(format, i) - is_signed) - 1;
    const uint32_t steps = floats(e, counts);
    if (is_signed) {
        const uint32_t is_nan = TW_OP(e, SpvOpIsNan, conditions(e), value);
        value = TW_OP(e, SpvOpSelect, type, is_nan, zero, value);
    }
    value = GLSL(e, type, NClamp, value, least, one);
    if (format->encoding == TW_SRGB)
        value = follow_curve(e, &to_srgb, value);
    value = exactly(e, TW_OP(e, SpvOpFMul, type, value, steps));
    value = GLSL(e, type, RoundEven, value);
    if (is_signed) { // a step is an integer, and so never -0
        value = TW_OP(e, SpvOpConvertFToS, tw_int_type(e, 4), value);
        value = exactly(e, TW_OP(e, SpvOpConvertSToF, type, value));
    }
    value = exactly(e, TW_OP(e, SpvOpFDiv, type, value, steps));
    return format->encoding == TW_SRGB ? follow_curve(e, &from_srgb, value) : value;
}

// Toward zero, which Vulkan allows and Direct3D requires, so that no finite value becomes infinite.
// These floats have five bits of exponent.
static uint32_t cut_small_floats(tw_emitter *e, const tw_format_info *format, uint32_t value) {
    const uint32_t type = tw_float_type(e, 4), words = unsigned_type(e, 4),
                   condition = conditions(e);
    uint32_t masks[4];
    float largest[4], per_least[4], least[4];
    for (uint32_t i = 0; i < 4; i++) {
        const int bits = bits_of(format, i);
        masks[i] = UINT32_MAX << (23 - bits);
        largest[i] = 65536 - ldexpf(1, 15 - bits);
        per_least[i] = ldexpf(1, 14 + bits);
        least[i] = 1 / per_least[i];
    }
    const uint32_t zero = all(e, 0), high = floats(e, largest);
    if (format->encoding == TW_UFLOAT) {
        const uint32_t is_negative = TW_OP(e, SpvOpFOrdLessThan, condition, value, zero);
        value = TW_OP(e, SpvOpSelect, type, is_negative, zero, value);
    }
    const uint32_t size = GLSL(e, type, FAbs, value), low = TW_OP(e, SpvOpFNegate, type, high);
    uint32_t cut = GLSL(e, type, FClamp, value, low, high);
    // Whole multiples of the least subnormal, and then no more than the mantissa's bits.
    cut = exactly(e, TW_OP(e, SpvOpFMul, type, cut, floats(e, per_least)));
    cut = GLSL(e, type, Trunc, cut);
    cut = exactly(e, TW_OP(e, SpvOpFMul, type, cut, floats(e, least)));
    cut = TW_OP(e, SpvOpBitcast, words, cut);
    cut = TW_OP(e, SpvOpBitwiseAnd, words, cut, words_of(e, unsigned_type(e, 1), masks));
    cut = TW_OP(e, SpvOpBitcast, type, cut);
    const uint32_t is_finite = TW_OP(e, SpvOpFOrdLessThan, condition, size, all(e, INFINITY));
    return TW_OP(e, SpvOpSelect, type, is_finite, cut, value);
}

uint32_t tw_emit_stored_texel(tw_emitter *e, const tw_format_info *format, uint32_t value) {
    if (is_integer(format))
        value = format->bits[0] < 32 ? saturate_integers(e, format, value) : value;
    else if (format->encoding == TW_FLOAT || format->encoding == TW_UFLOAT)
        value = format->bits[0] <= 10 ? cut_small_floats(e, format, value) : value;
    else
        value = round_to_steps(e, format, value);
    if (format->channels == 4)
        return value;
    const uint32_t rows = format->channels, type = tw_texel_type(e, format, rows);
    uint32_t words[] = {SpvOpVectorShuffle, type, 0, value, value, 0, 1, 2};
    return tw_pad_texel(e, format,
                        rows == 1 ? TW_OP(e, SpvOpCompositeExtract, type, value, 0)
                                  : tw_emit_value(e, words, 5 + rows),
                        rows);
}

#include "graph/texel.h"

#include <math.h>

static double round_to_steps(double value, double steps) {
    return nearbyint(value * steps) / steps;
}

static double round_to_srgb(double value, double steps) {
    double encoded = value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
    encoded = round_to_steps(encoded, steps);
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

// Floats under 32 bits have five bits of exponent.
static double round_to_small_float(double value, int mantissa_bits) {
    int exponent = 0;
    frexp(value, &exponent);
    return round_to_steps(value, ldexp(1, mantissa_bits + 1 - (exponent < -13 ? -13 : exponent)));
}

double tw_round_to_format(const tw_format_info *format, uint32_t channel, double value) {
    int bits = format->depth_bits ? format->depth_bits : format->bits[channel];
    double steps = ldexp(1, bits - (format->encoding == TW_SNORM)) - 1;
    if (!bits || format->encoding == TW_UINT || format->encoding == TW_SINT)
        return value;
    if (format->encoding == TW_FLOAT || format->encoding == TW_UFLOAT)
        return bits > 10 ? value : round_to_small_float(value, bits);
    return format->encoding == TW_SRGB && channel < 3 ? round_to_srgb(value, steps)
                                                      : round_to_steps(value, steps);
}

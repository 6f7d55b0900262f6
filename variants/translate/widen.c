#include "variants/translate/translator.h"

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

static bool is_half(const tw_instruction *type) {
    return type && type->opcode == SpvOpTypeFloat && type->words[2] == 16;
}

void tw_widen_halves(const tw_spirv *module, uint32_t *copy) {
    const tw_instruction *end = module->instructions.items + module->instructions.count;
    for (const tw_instruction *at = module->instructions.items; at < end; at++) {
        uint32_t *words = copy + (at->words - module->header);
        if (is_half(at))
            words[2] = 32;
        if ((at->opcode == SpvOpConstant || at->opcode == SpvOpSpecConstant) &&
            is_half(tw_spirv_definition(module, at->type)))
            words[3] = widen_constant(words[3]);
    }
}

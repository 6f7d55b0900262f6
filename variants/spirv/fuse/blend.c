#include "variants/spirv/fuse/blend.h"

#include "variants/spirv/fuse/store_texel.h"

#include <GLSL.std.450.h>

static uint32_t all(tw_emitter *e, float value) {
    const uint32_t type = tw_float_type(e, 4), each = tw_float_constant(e, value);
    return tw_emit_declaration(e, 2,
                               TW_WORDS(SpvOpConstantComposite, type, 0, each, each, each, each));
}

// From SRC_COLOR on, each VkBlendFactor is followed by one minus itself.
static uint32_t weigh(tw_emitter *e, uint32_t value, uint32_t factor, uint32_t drawn,
                      uint32_t under) {
    const uint32_t type = tw_float_type(e, 4), plain = factor & ~1u;
    if (plain == VK_BLEND_FACTOR_ZERO)
        return factor == VK_BLEND_FACTOR_ONE ? value : all(e, 0);
    uint32_t weight =
        plain == VK_BLEND_FACTOR_SRC_COLOR || plain == VK_BLEND_FACTOR_SRC_ALPHA ? drawn : under;
    if (plain >= VK_BLEND_FACTOR_SRC_ALPHA)
        weight = TW_OP(e, SpvOpVectorShuffle, type, weight, weight, 3, 3, 3, 3);
    if (factor != plain)
        weight = TW_OP(e, SpvOpFSub, type, all(e, 1), weight);
    return TW_OP(e, SpvOpFMul, type, value, weight);
}

static uint32_t solve(tw_emitter *e, tw_blend_equation equation, uint32_t drawn, uint32_t under) {
    const uint32_t type = tw_float_type(e, 4);
    if (equation.op == VK_BLEND_OP_MIN || equation.op == VK_BLEND_OP_MAX)
        return TW_OP(e, SpvOpExtInst, type, tw_glsl_functions(e),
                     equation.op == VK_BLEND_OP_MIN ? GLSLstd450NMin : GLSLstd450NMax, drawn,
                     under);
    const uint32_t source = weigh(e, drawn, equation.source, drawn, under);
    const uint32_t destination = weigh(e, under, equation.destination, drawn, under);
    if (equation.op == VK_BLEND_OP_REVERSE_SUBTRACT)
        return TW_OP(e, SpvOpFSub, type, destination, source);
    return TW_OP(e, equation.op == VK_BLEND_OP_ADD ? SpvOpFAdd : SpvOpFSub, type, source,
                 destination);
}

uint32_t tw_emit_blend(tw_emitter *e, const tw_format_info *format, tw_color_state state,
                       uint32_t drawn, uint32_t under) {
    const uint32_t type = tw_texel_type(e, format, 4);
    if (state.blends && type == tw_float_type(e, 4)) {
        if (format->encoding == TW_UNORM || format->encoding == TW_SRGB) {
            const uint32_t zero = all(e, 0), one = all(e, 1);
            drawn = TW_OP(e, SpvOpExtInst, type, tw_glsl_functions(e), GLSLstd450NClamp, drawn,
                          zero, one);
        }
        const uint32_t color = solve(e, state.color, drawn, under);
        const uint32_t alpha = solve(e, state.alpha, drawn, under);
        drawn = TW_OP(e, SpvOpVectorShuffle, type, color, alpha, 0, 1, 2, 7);
    }
    uint32_t words[5 + 4] = {SpvOpVectorShuffle, type, 0, drawn, under};
    for (uint32_t i = 0; i < 4; i++)
        words[5 + i] = state.masked >> i & 1 ? 4 + i : i;
    return tw_emit_value(e, words, TW_COUNT(words));
}

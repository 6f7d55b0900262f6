#include "graph/color_state.h"

#include <vulkan/vulkan_core.h>

#define EQUATION(source, destination) \
    { VK_BLEND_FACTOR_##source, VK_BLEND_FACTOR_##destination, VK_BLEND_OP_ADD }

tw_color_state tw_named_blend(tw_blend mode) {
    static const tw_blend_equation equations[][2] = {
        [TW_BLEND_ADD] = {EQUATION(ONE, ONE), EQUATION(ONE, ONE)},
        [TW_BLEND_ALPHA] = {EQUATION(SRC_ALPHA, ONE_MINUS_SRC_ALPHA),
                            EQUATION(ONE, ONE_MINUS_SRC_ALPHA)},
        [TW_BLEND_PREMULTIPLIED] = {EQUATION(ONE, ONE_MINUS_SRC_ALPHA),
                                    EQUATION(ONE, ONE_MINUS_SRC_ALPHA)},
        [TW_BLEND_MULTIPLY] = {EQUATION(DST_COLOR, ZERO), EQUATION(DST_ALPHA, ZERO)},
    };
    return (tw_color_state){mode != TW_BLEND_NONE, 0, equations[mode][0], equations[mode][1]};
}

// Up to the constant's alpha, a factor and one minus that factor differ only in their last bit.
static bool sum_to_one(uint32_t a, uint32_t b) {
    return (a ^ b) == 1 && a < VK_BLEND_FACTOR_SRC_ALPHA_SATURATE;
}

static bool stays_in_range(tw_blend_equation equation) {
    if (equation.op != VK_BLEND_OP_ADD)
        return equation.op == VK_BLEND_OP_MIN || equation.op == VK_BLEND_OP_MAX;
    return equation.source == VK_BLEND_FACTOR_ZERO ||
           equation.destination == VK_BLEND_FACTOR_ZERO ||
           sum_to_one(equation.source, equation.destination);
}

bool tw_blend_may_overflow(tw_color_state state) {
    bool alpha_goes_over = state.alpha.op == VK_BLEND_OP_ADD &&
                           state.alpha.destination == VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    return state.blends &&
           !(stays_in_range(state.color) && (stays_in_range(state.alpha) || alpha_goes_over));
}

bool tw_blend_has_factor(tw_color_state state, uint32_t first, uint32_t last) {
    const uint32_t factors[] = {state.color.source, state.color.destination, state.alpha.source,
                                state.alpha.destination};
    for (uint32_t i = 0; state.blends && i < sizeof factors / sizeof *factors; i++)
        if (factors[i] >= first && factors[i] <= last)
            return true;
    return false;
}

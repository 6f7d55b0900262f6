// How a draw's colour reaches one attachment: blending and the write mask.
#ifndef TW_GRAPH_COLOR_STATE_H
#define TW_GRAPH_COLOR_STATE_H

#include <stdbool.h>
#include <stdint.h>

#define TW_ALL_CHANNELS 0xFu

typedef enum tw_blend {
    TW_BLEND_NONE,
    TW_BLEND_ADD,
    TW_BLEND_ALPHA,
    TW_BLEND_PREMULTIPLIED,
    TW_BLEND_MULTIPLY,
} tw_blend;

// Two VkBlendFactors and a VkBlendOp.
typedef struct tw_blend_equation {
    uint8_t source, destination, op;
} tw_blend_equation;

// Zeros write every channel, without blending.
typedef struct tw_color_state {
    bool blends;
    uint8_t masked; // VkColorComponentFlags: the channels that it leaves alone
    tw_blend_equation color, alpha;
} tw_color_state;

tw_color_state tw_named_blend(tw_blend mode);

// Whether nothing of what was there is left where it draws.
static inline bool tw_color_replaces(tw_color_state state) {
    return !state.blends && !state.masked;
}

// Whether colours from 0 to 1 may blend to one outside that range.
bool tw_blend_may_overflow(tw_color_state state);

// Whether it blends with a VkBlendFactor from `first` to `last`.
bool tw_blend_has_factor(tw_color_state state, uint32_t first, uint32_t last);

#endif

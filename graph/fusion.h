// Passes that run as one shader. The compiler says how they connect, and variants/ joins their
// code.
#ifndef TW_GRAPH_FUSION_H
#define TW_GRAPH_FUSION_H

#include "graph/interface.h"

// A fused shader has one more binding than its pass's interface: a uniform block of vec4 rows,
// which the runtime fills in each frame. Each member has these rows, and then the clear value of
// each of its colour attachments.
enum {
    TW_ROW_OF_AREA,   // the scale and the offset that take the draw's `uv` to the member's
    TW_ROW_OF_PIXELS, // the size of a pixel in the member's `uv`, and the attachments' extent
    TW_ROWS_BEFORE_CLEARS,
};
#define TW_MOST_FUSION_ROWS 48

// Where a member finds one of its bindings.
typedef struct tw_fused_binding {
    uint32_t binding;       // of the fused pass; or TW_NONE, and then it is
    uint32_t member, color; // what an earlier member puts out
} tw_fused_binding;

// One of the written passes.
typedef struct tw_fusion_member {
    const tw_pass_interface *interface;
    const tw_fused_binding *bindings;
    uint32_t locations[TW_MAX_COLOR_ATTACHMENTS]; // of its colours in the fused pass, or TW_NONE
    uint32_t first_row;
} tw_fusion_member;

typedef struct tw_fusion_recipe {
    TW_LIST(tw_fusion_member) members; // in the order that they run
    uint32_t carrier;                  // the one whose shader gives the layout and the keywords
    uint32_t block_binding;
    // The last member blends, tests depth or leaves pixels as they were, so it really discards.
    // Otherwise a member that draws nothing at a pixel puts out its clear values.
    bool draws_over;
} tw_fusion_recipe;

#endif

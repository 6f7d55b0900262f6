// Which values are provably the same for a whole draw.
//
// Inside a loop that means the same on each trip, among the pixels that make the trip: a counter
// stays uniform though some pixels break early, and varies once the loop is left.
#ifndef TW_VARIANTS_SPIRV_UNROLL_UNIFORMITY_H
#define TW_VARIANTS_SPIRV_UNROLL_UNIFORMITY_H

#include "variants/spirv/unroll/flow.h"

typedef struct tw_variation {
    const tw_instruction *source; // where the variation starts; NULL for a uniform value
    const tw_instruction *branch; // the branch that passes it on; NULL if arithmetic alone does
} tw_variation;

// By id.
const tw_variation *tw_find_variation(tw_arena *arena, const tw_flow *flow);

// A clause such as "it depends on the input 'uv'".
const char *tw_explain_variation(tw_arena *arena, const tw_spirv *module, tw_variation variation);

#endif

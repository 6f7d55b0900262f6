// Replacing loops with the pieces of their plans.
#ifndef TW_VARIANTS_SPIRV_UNROLL_EXPAND_H
#define TW_VARIANTS_SPIRV_UNROLL_EXPAND_H

#include "variants/spirv/unroll/plan.h"

// The result is out of SSA form. The labels that head pieces that still loop join `settled`.
tw_words tw_expand_loops(tw_arena *arena, const tw_flow *flow, tw_loop_plans plans,
                         tw_indices *settled);

#endif

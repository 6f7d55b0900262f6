// Which loops to unroll, and into what.
#ifndef TW_VARIANTS_SPIRV_UNROLL_PLAN_H
#define TW_VARIANTS_SPIRV_UNROLL_PLAN_H

#include "variants/spirv/unroll/survey.h"

// A copy of a loop's body, for the trips on which the counter is within `values`.
typedef struct tw_piece {
    tw_range values;
    bool guarded; // it tests the counter first, since control may get here with another value
    bool loops;
} tw_piece;

// The pieces run in order, and between them take every trip that the loop could make.
typedef struct tw_loop_plan {
    tw_counted_loop loop;
    uint32_t copies;          // the pieces that take one value and read the array
    TW_LIST(tw_piece) pieces; // incomplete if `copies` is over TW_MAX_UNROLLED_COPIES
} tw_loop_plan;
typedef TW_LIST(tw_loop_plan) tw_loop_plans;

// `settled` has the headers' labels of the loops that unrolling has left for the remaining trips.
bool tw_is_settled(const tw_flow *flow, tw_indices settled, uint32_t header);

// Plans the outermost loops that gain by it, but none that is settled, and none whose counter
// indexes the arrays of `spared`, which may be NULL.
tw_loop_plans tw_plan_loops(tw_arena *arena, const tw_flow *flow, tw_array_indices indices,
                            tw_indices settled, const tw_unroll *spared);

#endif

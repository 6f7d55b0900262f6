// Giving a counter of its own to an index that moves by a constant on every trip, but is not a
// counter plus a constant: `lights[count - 1 - i]`, or `lights[int(x)]` where x is a float.
#ifndef TW_VARIANTS_SPIRV_UNROLL_COUNTERS_H
#define TW_VARIANTS_SPIRV_UNROLL_COUNTERS_H

#include "variants/spirv/unroll/arrays.h"

// A loop over a window of a longer array, as in `lights[first + i]`, is left alone: it would take a
// copy for every element to make a few trips.
#define TW_MAX_WINDOWED_LENGTH 16

// The module with those counters, or no words if there are none. Ids stay as they are. Settled
// loops are left out.
tw_words tw_add_counters(tw_arena *arena, const tw_flow *flow, tw_array_indices indices,
                         tw_indices settled);

#endif

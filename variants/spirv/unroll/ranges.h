// The least and greatest value of integers and booleans, by interval arithmetic.
#ifndef TW_VARIANTS_SPIRV_UNROLL_RANGES_H
#define TW_VARIANTS_SPIRV_UNROLL_RANGES_H

#include "variants/spirv/unroll/flow.h"

// No counter is taken to get this far: a device would give up on the shader first.
#define TW_HORIZON ((int64_t)1 << 24)

// Integers count as signed, and booleans as 0 and 1. Other values have the whole range. The range
// is empty, with `low` above `high`, for what comes of reading outside an array.
typedef struct tw_range {
    int64_t low, high;
} tw_range;

#define TW_ANY_VALUE ((tw_range){INT32_MIN, INT32_MAX})
#define TW_NO_VALUE ((tw_range){1, 0})

bool tw_range_is_empty(tw_range range);
tw_range tw_range_union(tw_range left, tw_range right);

// Whether all of a range that isn't empty lies outside `count` elements; never if `count` is 0.
bool tw_range_misses(tw_range index, uint32_t count);

// The range of any instruction but a phi, from those of its operands. `ranges` is by id.
tw_range tw_range_of(const tw_spirv *module, const tw_range *ranges, const tw_instruction *at);

#endif

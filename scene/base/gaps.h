// The runs of an array's items that have been given back, for later runs to take.
#ifndef TW_SCENE_BASE_GAPS_H
#define TW_SCENE_BASE_GAPS_H

#include "scene/base/array.h"

typedef struct tw_gap {
    uint32_t first, count;
} tw_gap;

// Zero is none. In these functions `end` is the array's count, which never falls.
typedef struct tw_gaps {
    TW_ARRAY(tw_gap) list; // in order, and no two touch
    uint32_t taken;        // runs
} tw_gaps;

// Makes room for one more run to be taken and given back.
tw_result tw_gaps_reserve(const tw_rt_host *host, tw_gaps *gaps);

// How many items the array must grow by for tw_gaps_take.
uint32_t tw_gaps_shortfall(const tw_gaps *gaps, uint32_t end, uint32_t count);

// The first item of a run: from the smallest gap that holds it, or else from the end.
uint32_t tw_gaps_take(tw_gaps *gaps, uint32_t *end, uint32_t count);

void tw_gaps_give_back(tw_gaps *gaps, uint32_t first, uint32_t count);

// Whether an item is taken.
bool tw_gaps_is_taken(const tw_gaps *gaps, uint32_t end, uint32_t item);

#endif

// Places blocks in one heap, so that no two that are alive at once overlap.
#ifndef TW_RUNTIME_RESOURCES_PLACE_H
#define TW_RUNTIME_RESOURCES_PLACE_H

#include <stdint.h>

typedef struct tw_rt_block {
    uint64_t size, alignment;
    uint32_t first_step, last_step; // it is alive in both
    uint64_t offset;                // the answer
} tw_rt_block;

// Working memory: one for each block.
typedef struct tw_rt_place_scratch {
    uint64_t trial_offset;
    uint32_t in_order, by_offset;
} tw_rt_place_scratch;

// Gives the heap's size.
uint64_t tw_rt_place(tw_rt_block *blocks, tw_rt_place_scratch *scratch, uint32_t count);

#endif

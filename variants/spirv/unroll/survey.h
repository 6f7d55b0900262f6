// What a loop's body can do while its counter is within a range.
#ifndef TW_VARIANTS_SPIRV_UNROLL_SURVEY_H
#define TW_VARIANTS_SPIRV_UNROLL_SURVEY_H

#include "variants/spirv/unroll/arrays.h"
#include "variants/spirv/unroll/ranges.h"

// A loop whose counter decides where a named array is read.
typedef struct tw_counted_loop {
    uint32_t header;
    tw_loop_counter counter;
    bool starts_at_constant;
    int32_t start;
    tw_array_indices indices; // those that follow the counter
} tw_counted_loop;

typedef struct tw_survey {
    const tw_flow *flow;
    tw_range *ranges; // by id
    // By block:
    bool *reached;
    // Once no read is inside the array, a trip that reads has no defined meaning.
    bool *doomed;   // every path from it reads
    bool *overruns; // the same, and it can be replaced with a way out of its loop
    // Of the body:
    bool reads;   // it can read inside the array
    bool repeats; // it can go round again without an overrun
} tw_survey;

// Gives ranges to the whole entry point.
tw_survey tw_start_survey(tw_arena *arena, const tw_flow *flow);

// Narrows the ranges inside the loop to the trips on which its counter is within `values`.
void tw_survey_loop(tw_survey *survey, const tw_counted_loop *loop, tw_range values);

#endif

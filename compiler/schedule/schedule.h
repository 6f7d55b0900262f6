// Ways to order passes and cut them into steps.
#ifndef TW_COMPILER_SCHEDULE_SCHEDULE_H
#define TW_COMPILER_SCHEDULE_SCHEDULE_H

#include "compiler/model/merge.h"

typedef enum tw_merging {
    TW_MERGE_NONE,
    TW_MERGE_ALL,     // that may
    TW_MERGE_BY_AREA, // likewise, but only passes that have the same area or none
} tw_merging;

// Frames of up to this many live passes get the whole effort, and have their ties broken.
#define TW_EXACT_PASSES 24

// The order written: a step for each pass, or with each pass joining the one before if it may.
tw_partition tw_schedule_in_order(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                                  tw_merging merging);

// Each pass joins any render pass that it shares an attachment with and can reach, taking the
// passes from the first or from the last.
tw_partition tw_schedule_gathered(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                                  bool backward);

// Replaces a partition by one of least cost, then least memory, then nearest the order written. The
// cost is its traffic and the price of its bins. False if that isn't proven least; the result is
// then no worse than it was.
bool tw_schedule_search(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                        tw_partition *partition);

#endif

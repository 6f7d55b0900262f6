// Merging passes that hand nothing to each other saves no traffic, and can lose early depth.
#ifndef TW_COMPILER_SCHEDULE_FREE_CUTS_H
#define TW_COMPILER_SCHEDULE_FREE_CUTS_H

#include "compiler/model/merge.h"

// The same order, with render passes cut where that is free: before a pass that clears a depth
// image again, between passes with depth and callbacks without, and around the passes that a depth
// resolve belongs with.
tw_partition tw_cut_for_early_depth(tw_arena *arena, const tw_work *work, tw_partition partition);

#endif

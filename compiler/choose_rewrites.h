// Chooses a frame's rewrites together with its schedule.
#ifndef TW_COMPILER_CHOOSE_REWRITES_H
#define TW_COMPILER_CHOOSE_REWRITES_H

#include "compiler/plan/draft.h"

// A copy of a prepared frame, with those rewrites made and ready to be scheduled. It skips any that
// no longer holds, and takes those from the list.
const tw_work *tw_rewrite_work(tw_arena *arena, const tw_work *prepared, tw_rewrites *rewrites);

// Those that a priced plan has a use for, with their texts.
tw_rewrites tw_settle_rewrites(tw_arena *arena, const tw_plan *plan, tw_rewrites rewrites);

// Sets what each saves, with the best schedule both with it and without it.
void tw_price_rewrites(const tw_work *prepared, const tw_sizing *sizing, tw_rewrites rewrites);

typedef enum tw_choosing {
    TW_PRICES_REWRITES = 1,     // each gets its saving
    TW_MAY_WIDEN_CALLBACKS = 2, // the plan may count on TW_GRAPH_RESOLVING_CALLBACKS
} tw_choosing;

// The best schedule of the best rewritten frame. `how` has tw_choosing bits.
tw_draft tw_choose_rewrites(tw_arena *arena, const tw_work *prepared, const tw_sizing *sizing,
                            uint32_t how);

#endif

// The plans that a graph holds: those of prepared settings, the one that runs, and a few that ran
// before it.
#ifndef TW_RUNTIME_HELD_PLANS_H
#define TW_RUNTIME_HELD_PLANS_H

#include "runtime/state/graph.h"

// The caller of these three holds the plans lock.

// NULL if none has the key.
tw_rt_plan *tw_rt_find_held_plan(const tw_rt_build *build, const uint32_t *key);

void tw_rt_hold_plan(tw_rt_build *build, tw_rt_plan *plan);

// Stops holding it, if it is released and doesn't run.
void tw_rt_drop_if_released(tw_rt_build *build, tw_rt_plan *plan);

// Of the plans that neither run nor are prepared, keeps only so many of those that ran last.
void tw_rt_drop_old_plans(tw_rt_build *build, uint32_t kept);

// For the thread that steers, between frames. True if the current plan has new targets.
bool tw_rt_adopt_arrivals(tw_rt_build *build);

// Frees the plans that are no longer held; in the background, those that no frame can have used.
// The caller holds the memory lock.
void tw_rt_sweep_plans(tw_rt_build *build, bool in_background);

// Retires every plan, and forgets the prepared settings.
void tw_rt_close_plans(tw_rt_build *build);

#endif

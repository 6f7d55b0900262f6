// Preparing settings of the options.
#ifndef TW_RUNTIME_PREPARE_H
#define TW_RUNTIME_PREPARE_H

#include "runtime/state/graph.h"

// Makes a new build's first plans, which have no targets yet: that of its options, which is to run,
// and those of the settings that were prepared in `old`, which may be NULL.
tw_result tw_rt_start_plans(tw_rt_build *build, const tw_rt_build *old);

// For the thread that steers: gives the plan of the current options, with its targets and marked
// as running. It is made now unless it is held.
tw_result tw_rt_claim_wanted_plan(tw_rt_build *build, tw_rt_plan **claimed);

#endif

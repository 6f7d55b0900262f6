// Changing the plan that a graph runs.
#ifndef TW_RUNTIME_SWITCH_H
#define TW_RUNTIME_SWITCH_H

#include "runtime/state/graph.h"

// Makes a plan the current one, or takes up the current one's new targets.
void tw_rt_use_plan(tw_graph *graph, tw_rt_plan *plan);

// Between frames: takes up what background calls have made, and retires what is no longer held.
void tw_rt_take_up_plans(tw_graph *graph);

// Makes the plan of the current options the current one, preparing it first if need be.
tw_result tw_rt_switch_plan(tw_graph *graph);

#endif

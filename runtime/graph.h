// Changing the plan that a graph runs.
#ifndef TW_RUNTIME_GRAPH_H
#define TW_RUNTIME_GRAPH_H

#include "runtime/state/graph.h"

// Makes the wanted plan the current one, building it first if it isn't prepared.
tw_result tw_rt_switch_plan(tw_graph *graph);

#endif

// Guards against calls that come while another is under way.
#ifndef TW_RUNTIME_STATE_CALLS_H
#define TW_RUNTIME_STATE_CALLS_H

#include "runtime/state/graph.h"

bool tw_rt_try_enter(tw_graph *graph, tw_rt_call kind);

// Notes that a call is under way, unless it would pull the ground from under another, as
// it does from inside a callback. The graph may be NULL, which fails.
tw_result tw_rt_enter(tw_graph *graph, tw_rt_call kind, const char *function);

// Gives `result` back.
tw_result tw_rt_leave(tw_graph *graph, tw_rt_call kind, tw_result result);

// Fails while a background call is using the build.
tw_result tw_rt_require_unused_build(tw_graph *graph);

#endif

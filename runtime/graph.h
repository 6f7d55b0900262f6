// A graph's life, and its frames'.
#ifndef TW_RUNTIME_GRAPH_H
#define TW_RUNTIME_GRAPH_H

#include "runtime/state.h"

// Destroys what the owner, which may be NULL, holds, once the frames that may use it have finished.
void tw_rt_retire(tw_graph *graph, tw_rt_owner *owner);
void tw_rt_destroy_finished(tw_graph *graph);

// Makes the wanted plan the current one, building it first if it isn't prepared.
tw_result tw_rt_switch_plan(tw_graph *graph);

// calls.c. Notes that a call is under way, unless it would pull the ground from under another, as
// it does from inside a callback. The graph may be NULL, which fails.
tw_result tw_rt_enter(tw_graph *graph, tw_rt_call kind, const char *function);
bool tw_rt_try_enter(tw_graph *graph, tw_rt_call kind);
// Gives `result` back.
tw_result tw_rt_leave(tw_graph *graph, tw_rt_call kind, tw_result result);
// Fails while a background call is using the build.
tw_result tw_rt_require_unused_build(tw_graph *graph);

// frame.c. Takes note of what the open frame, if there is one, has done.
void tw_rt_end_frame(tw_graph *graph);
void tw_rt_finish_frames(tw_graph *graph);
// Lets a pass that is no longer skipped run in the open frame, unless recording has begun.
tw_result tw_rt_release_held_steps(tw_graph *graph);
// Points the current plan's lasting resources at their objects.
void tw_rt_assign_objects(const tw_graph *graph);

// Of the frames_in_flight + 1 places that read-backs and timestamps take turns in.
static inline uint32_t tw_rt_result_slot(const tw_graph *graph, uint64_t frame) {
    return (uint32_t)(frame % (graph->desc.frames_in_flight + 1));
}

static inline uint32_t tw_rt_first_query(const tw_graph *graph, uint64_t frame, uint32_t step) {
    return 2 * (tw_rt_result_slot(graph, frame) * graph->build->most_steps + step);
}

#endif

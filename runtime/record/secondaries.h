// A subpass that runs secondary command buffers can have no other command. So there the recorder's
// `commands` is a secondary of the runtime's own, which takes its clears, barriers and labels, and
// the draws of the other passes.
#ifndef TW_RUNTIME_RECORD_SECONDARIES_H
#define TW_RUNTIME_RECORD_SECONDARIES_H

#include "runtime/record/recorder.h"

tw_result tw_rt_allocate_secondaries(const tw_graph *graph, const tw_rt_plan *plan);

// Begins the step's next secondary, for the subpass that `pass` is in.
tw_result tw_rt_open_secondary(tw_rt_recorder *r, const tw_rt_pass *pass);

// Runs the open secondary, if there is one, and goes back to the primary.
tw_result tw_rt_close_secondary(tw_rt_recorder *r, const char *name);

// Before a `secondary` pass's callback: runs what is recorded so far, so that the application's
// secondaries follow it, and gives the pass's context a new one.
tw_result tw_rt_make_way(tw_rt_recorder *r, tw_rt_pass *pass);

#endif

// Resources that outlive a frame.
#ifndef TW_RUNTIME_RESOURCES_LASTING_H
#define TW_RUNTIME_RESOURCES_LASTING_H

#include "runtime/state/graph.h"

// Points the current plan's lasting resources at their objects.
void tw_rt_assign_objects(const tw_graph *graph);

// Notes what a frame that was recorded whole has left in its lasting resources.
void tw_rt_note_results(tw_graph *graph);

// For after a failed frame, some of whose steps may have been submitted.
void tw_rt_forget_contents(tw_graph *graph);

// Sizes lasting resources and plans the prologue. A failure gives up the frame, of which nothing is
// recorded.
tw_result tw_rt_prepare_lasting(tw_graph *graph);

// Lets a pass that is no longer skipped run in the open frame, unless recording has begun.
tw_result tw_rt_release_held_steps(tw_graph *graph);

#endif

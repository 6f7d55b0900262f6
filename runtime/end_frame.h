// Ending frames.
#ifndef TW_RUNTIME_END_FRAME_H
#define TW_RUNTIME_END_FRAME_H

#include "runtime/state/graph.h"

// Takes note of what the open frame, if there is one, has done.
void tw_rt_end_frame(tw_graph *graph);

void tw_rt_finish_frames(tw_graph *graph);

#endif

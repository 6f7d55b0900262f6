// Deferred destruction.
#ifndef TW_RUNTIME_STATE_RETIRE_H
#define TW_RUNTIME_STATE_RETIRE_H

#include "runtime/device/arena.h"

// Destroys what the arena, which may be NULL, holds, once the frames that may use it have finished.
void tw_rt_retire(tw_graph *graph, tw_rt_arena *arena);

void tw_rt_destroy_finished(tw_graph *graph);

#endif

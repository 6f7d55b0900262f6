// For TW_GRAPH_POISON.
#ifndef TW_RUNTIME_RECORD_POISON_H
#define TW_RUNTIME_RECORD_POISON_H

#include "runtime/record/recorder.h"

// What poison writes: nothing that a frame would clear to.
tw_packed_clear tw_rt_garbage(const tw_rt_resource *resource);

void tw_rt_poison_discarded(tw_rt_recorder *r, const tw_packed_step *step);

#endif

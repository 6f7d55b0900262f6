// The memory that temporary resources share.
#ifndef TW_RUNTIME_RESOURCES_HEAP_H
#define TW_RUNTIME_RESOURCES_HEAP_H

#include "runtime/state/targets.h"

// Creates every prepared plan's temporaries, in memory that they all share.
tw_result tw_rt_create_temporaries(tw_rt_targets *targets);

#endif

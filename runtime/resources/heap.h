// The memory that temporary resources share.
#ifndef TW_RUNTIME_RESOURCES_HEAP_H
#define TW_RUNTIME_RESOURCES_HEAP_H

#include "runtime/state/targets.h"

// Creates the plan's temporaries with no memory yet, gives each its offset, and fills in `needs`.
tw_result tw_rt_create_temporaries(const tw_rt_targets *targets, const tw_rt_plan *plan,
                                   tw_rt_plan_targets *own);

// `needs` is by memory type. They start with one user.
tw_result tw_rt_create_heaps(tw_rt_device *device, uint64_t created, const tw_rt_heap_needs *needs,
                             tw_rt_heaps **made);

// Binds the plan's temporaries to `own->heaps`, and makes their views.
tw_result tw_rt_bind_temporaries(const tw_rt_plan *plan, const tw_rt_plan_targets *own);

// Gives their arena if they have no user left. NULL is allowed. The caller holds the plans lock.
static inline tw_rt_arena *tw_rt_leave_heaps(tw_rt_heaps *heaps) {
    return heaps && --heaps->users == 0 ? heaps->arena : NULL;
}

#endif

// Making a plan: all that a setting needs on the device, but for its images and memory.
#ifndef TW_RUNTIME_PLAN_H
#define TW_RUNTIME_PLAN_H

#include "runtime/state/graph.h"

// Finds the setting's plan, makes its render passes and descriptor sets, and compiles every
// pipeline id for it.
tw_result tw_rt_create_plan(tw_rt_build *build, const uint32_t *values, bool in_background,
                            tw_rt_plan **made);

// Undoes that, for a plan that was never held.
void tw_rt_destroy_plan(tw_rt_build *build, tw_rt_plan *plan);

// Frees what its arena doesn't hold, and gives the arena, to be destroyed or retired. Its targets
// are the caller's to see to.
tw_rt_arena *tw_rt_close_plan(tw_rt_build *build, tw_rt_plan *plan);

// Gives the forms of a stored whole plan a user that never leaves.
tw_result tw_rt_keep_forms_of(tw_rt_build *build, const tw_rt_plan *stored);

#endif

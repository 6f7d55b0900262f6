// A plan may count on the screen's format, on the graph's flags, or on scales that aren't lowered.
// The pack then has a stand-in for it, which counts on nothing.
#ifndef TW_RUNTIME_RESOURCES_STAND_INS_H
#define TW_RUNTIME_RESOURCES_STAND_INS_H

#include "runtime/state/graph.h"

// The stored plan that this build runs at the full scales, where a selector gives `plan`.
const tw_packed_plan *tw_rt_plan_for_build(const tw_rt_build *build, const tw_packed_plan *plan);

// The stored plan that takes the place of that one when a scale is lowered, or NULL.
const tw_packed_plan *tw_rt_plan_for_lowering(const tw_rt_build *build, const tw_packed_plan *plan);

// Whether the build never runs this stored plan, as it runs its stand-in or has no need of it.
bool tw_rt_is_spare(const tw_rt_build *build, uint32_t index);

// Of a held plan and its `lowered`, the one for the scales that the next frame will have.
tw_rt_plan *tw_rt_plan_for_scales(const tw_rt_build *build, tw_rt_plan *plan);

#endif

// A plan that keeps other images in the screen holds only for some of the screen's formats. The
// pack has a stand-in for the rest.
#ifndef TW_RUNTIME_RESOURCES_STAND_INS_H
#define TW_RUNTIME_RESOURCES_STAND_INS_H

#include "runtime/state/graph.h"

// The stored plan that this build runs where a selector gives `plan`.
const tw_packed_plan *tw_rt_plan_for_screen(const tw_rt_build *build, const tw_packed_plan *plan);

// Of a stored plan and its stand-in, whether this is the one that the build never runs.
bool tw_rt_is_spare(const tw_rt_build *build, uint32_t index);

#endif

// A plan may count on the screen's format, on the graph's flags, or on scales that aren't lowered.
// A pack of whole plans then has a stand-in for it, which counts on nothing. Pieces are joined
// again, without what doesn't hold.
#ifndef TW_RUNTIME_RESOURCES_STAND_INS_H
#define TW_RUNTIME_RESOURCES_STAND_INS_H

#include "runtime/state/graph.h"

// The plan that this build runs for a setting: at the full scales, or else when one that the plan
// for those counts on is lowered. Free `found` after a success.
tw_result tw_rt_find_plan(const tw_rt_build *build, const uint32_t *values, bool lowered,
                          tw_packed_found_plan *found);

// Whether the build never runs this stored plan, as it runs its stand-in or has no need of it.
bool tw_rt_is_spare(const tw_rt_build *build, uint32_t index);

// Of a held plan and its `lowered`, the one for the scales that the next frame will have.
tw_rt_plan *tw_rt_plan_for_scales(const tw_rt_build *build, tw_rt_plan *plan);

#endif

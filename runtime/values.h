// Areas, clear values and dispatch counts that the application sets.
#ifndef TW_RUNTIME_VALUES_H
#define TW_RUNTIME_VALUES_H

#include "runtime/state/graph.h"

// Finds which passes take them. `old` may be NULL; its values that still suit are kept.
tw_result tw_rt_start_values(tw_rt_build *build, const tw_rt_build *old);

// Fails if the setting would lose an area that the application has set.
tw_result tw_rt_check_areas(tw_graph *graph, const uint32_t *values, bool reports);

#endif

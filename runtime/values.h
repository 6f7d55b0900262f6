// Areas, clear values and dispatch counts that the application sets.
#ifndef TW_RUNTIME_VALUES_H
#define TW_RUNTIME_VALUES_H

#include "runtime/state/graph.h"

// Finds which passes take them. `old` may be NULL; its values that still suit are kept.
tw_result tw_rt_start_values(tw_rt_build *build, const tw_rt_build *old);

#endif

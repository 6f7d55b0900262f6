// The clear values that the application gives, in place of the description's.
#ifndef TW_RUNTIME_RESOURCES_CLEAR_VALUES_H
#define TW_RUNTIME_RESOURCES_CLEAR_VALUES_H

#include "runtime/state/graph.h"

// What a record's `clear` and `clear_source` come to.
tw_packed_clear tw_rt_current_clear(const tw_rt_build *build, tw_packed_clear planned,
                                    uint32_t source);

// Fails if a resource can't have the value, as one of its sources describes it.
tw_result tw_rt_check_clear(const tw_rt_build *build, const tw_packed_clear_source *source,
                            const tw_rt_given_clear *given);

// Gives a step's load operations their values.
void tw_rt_update_clears(const tw_graph *graph, tw_rt_step *step);

#endif

// For TW_GRAPH_TIMESTAMPS.
#ifndef TW_RUNTIME_RECORD_TIMESTAMPS_H
#define TW_RUNTIME_RECORD_TIMESTAMPS_H

#include "runtime/state/graph.h"

static inline uint32_t tw_rt_first_query(const tw_graph *graph, uint64_t frame, uint32_t step) {
    return 2 * (tw_rt_result_slot(graph, frame) * graph->plan->packed->steps.count + step);
}

tw_result tw_rt_create_timestamps(const tw_graph *graph, tw_rt_plan *plan);

#endif

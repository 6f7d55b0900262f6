// The descriptor set that the runtime fills for each pass.
#ifndef TW_RUNTIME_PIPELINES_PASS_SETS_H
#define TW_RUNTIME_PIPELINES_PASS_SETS_H

#include "runtime/state/graph.h"

tw_result tw_rt_create_pass_sets(tw_rt_build *build);

// Brings the pass's set for the current frame up to date.
void tw_rt_update_pass_set(const tw_graph *graph, tw_rt_pass *pass);

#endif

// The descriptor set that the runtime fills for each pass.
#ifndef TW_RUNTIME_PIPELINES_PASS_SETS_H
#define TW_RUNTIME_PIPELINES_PASS_SETS_H

#include "runtime/state/graph.h"

// For a pack without TW_PACKED_REAL_SCALES.
tw_result tw_rt_create_scale_block(tw_rt_build *build);

// Gives each of the plan's passes its samplers and its set's layout.
tw_result tw_rt_lay_out_pass_sets(tw_rt_build *build, const tw_rt_plan *plan);

tw_result tw_rt_allocate_pass_sets(const tw_graph *graph, const tw_rt_plan *plan);

// Brings the pass's set for the current frame up to date.
void tw_rt_update_pass_set(const tw_graph *graph, tw_rt_pass *pass);

#endif

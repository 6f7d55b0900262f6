// Making a build: what a pack needs on a device, whatever the output's extent.
#ifndef TW_RUNTIME_BUILD_H
#define TW_RUNTIME_BUILD_H

#include "runtime/state/graph.h"

// Carries over what the application has said to `old`, which may be NULL, then applies `options`.
tw_result tw_rt_create_build(tw_graph *graph, const tw_pack *pack, const tw_output_desc *output,
                             const tw_rt_build *old, const char *options, tw_rt_build **made);

// Retires its plans, frees what else its arena doesn't hold, and gives the arena, to be destroyed
// or retired.
tw_rt_arena *tw_rt_close_build(tw_rt_build *build);

#endif

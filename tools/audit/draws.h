// What an audit draws in each raster pass, in place of the application's objects.
//
// The driver's early depth depends on a draw's state and on what its fragment stage does, and not
// on its geometry. So each sweep draws a triangle with one variant of each kind that it may run.
#ifndef TW_TOOLS_AUDIT_DRAWS_H
#define TW_TOOLS_AUDIT_DRAWS_H

#include "pack/reader.h"
#include "tools/gpu/gpu.h"

#include <tilewright/tilewright.h>

typedef struct tw_audit_sweep {
    TW_LIST(VkPipeline) pipelines; // the worst to draw first comes first
    bool writes_depth;
} tw_audit_sweep;
typedef TW_LIST(tw_audit_sweep) tw_audit_sweeps;

// Zero may be freed.
typedef struct tw_audit_draws {
    tw_gpu *gpu;
    tw_audit_sweeps *passes; // indexed as the pack's table; at least one for a raster pass
    tw_audit_sweep *probes;  // likewise; most are empty. See record.h
    bool has_probes;
    TW_LIST(VkPipeline) dummys; // those that aren't the graph's
} tw_audit_draws;

// Compiles the pipelines. `plan` is the graph's.
bool tw_prepare_audit_draws(tw_audit_draws *draws, tw_arena *arena, tw_gpu *gpu, tw_graph *graph,
                            const tw_packed *pack, const tw_packed_plan *plan);

// Gives the number of draws.
uint32_t tw_draw_sweep(const tw_pass_context *context, const tw_audit_sweep *sweep);

void tw_free_audit_draws(tw_audit_draws *draws);

#endif

// Foresees where Adreno's early depth (LRZ) is lost.
#ifndef TW_COMPILER_PLAN_EARLY_DEPTH_H
#define TW_COMPILER_PLAN_EARLY_DEPTH_H

#include "compiler/model/plan.h"

typedef enum tw_depth_cause {
    TW_DEPTH_KEPT,
    // These switch it off until the next clear.
    TW_DEPTH_LOADED,
    TW_DEPTH_RESOLVED,
    TW_DEPTH_DETACHED,
    TW_DEPTH_CLEARED_INSIDE,
    TW_DEPTH_COPIED,
    TW_DEPTH_UNDIRECTED,
    TW_DEPTH_FLIPPED,
    TW_DEPTH_SHADER_DEPTH,
    TW_DEPTH_SHADER_MEMORY,
    TW_DEPTH_SECONDARY,
    TW_DEPTH_SHADER_IN_SECONDARY,
    // This does so after the last draw that tests it.
    TW_DEPTH_DROPPED,
    // These do too, but only the GPU can tell, as it runs.
    TW_DEPTH_FLIPPED_LATER,
    TW_DEPTH_FLIPPED_IN_SECONDARY,
    // These stop its updates for the rest of the render pass.
    TW_DEPTH_STENCIL,
    TW_DEPTH_BLENDED,
    TW_DEPTH_SOME_COLORS,
    TW_DEPTH_NO_COLORS,
    TW_DEPTH_CAUSE_COUNT,
} tw_depth_cause;

static inline bool tw_only_stops_updates(tw_depth_cause cause) {
    return cause >= TW_DEPTH_STENCIL;
}

// The worst that happens in one step.
typedef struct tw_depth_loss {
    tw_depth_cause cause;
    const tw_plan_pass *pass;
    const tw_plan_use *use; // of the depth image: the pass's own, if it has one
    VkCompareOp compare;
    const tw_plan_pass *last_writer; // of depth, from the cause on in the step; or NULL
    bool harmless;                   // no draw is worse off for it
    bool warned;                     // it is harmful on a GPU that the platform stands for
} tw_depth_loss;

// For each step, a pair that is indexed by tw_adreno_tracks_depth.
typedef tw_depth_loss tw_depth_losses[2];
tw_depth_losses *tw_foresee_early_depth(tw_arena *arena, const tw_platform *platform,
                                        const tw_plan *plan);

// Whether the next render pass to attach the part loads it, in this frame or the next.
bool tw_is_tested_after(const tw_plan *plan, uint32_t step, tw_part part);

// What the pass does, to follow its name.
const char *tw_depth_cause_text(tw_depth_cause cause);

#endif

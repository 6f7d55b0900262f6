// Deciding which of the plan's passes a frame records.
#ifndef TW_RUNTIME_RESOURCES_GATES_H
#define TW_RUNTIME_RESOURCES_GATES_H

#include "runtime/state/graph.h"

// Gives each pass its `runs` and tells each step what it lacks, from the skipped passes, the turns
// and the extents as they stand.
void tw_rt_follow_gates(const tw_graph *graph);

// Takes up the skips and turns that the application has asked for.
void tw_rt_take_up_gates(tw_rt_build *build);

// Whether it is too late for the open frame to take up a change to a pass name's skip, or to a
// repeat's turns: a step that depends on it has been recorded.
bool tw_rt_is_too_late(const tw_graph *graph, tw_packed_gate_kind kind, uint32_t index);

bool tw_rt_fixup_is_due(const tw_graph *graph, const tw_rt_step *step,
                        const tw_packed_fixup *fixup);

// Whether all of a part lies past its image's last mip.
static inline bool tw_rt_is_missing(const tw_graph *graph, const tw_part *part) {
    const tw_packed_resource *packed = graph->plan->resources[part->resource].packed;
    return packed->least_mips &&
           part->mip >= tw_rt_mip_count(packed, graph->placements[part->resource].extent);
}

bool tw_rt_is_switchable(const tw_packed *pack, const tw_packed_step *step);

// What is recorded in place of a step's passes also depends on the passes of other steps.
static inline bool tw_rt_may_have_changed(const tw_rt_step *step) {
    return step->needs_layout || step->packed->fixups.count;
}

#endif

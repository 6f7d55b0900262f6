// A graph's state, in three layers that are replaced at different times:
//
//     tw_graph       the device, the frame counter and the constant ring
//     tw_rt_build    all that follows from the pack and the output's format   (a reload)
//     tw_rt_targets  all that also follows from the output's extent           (a resize)
//
// A new layer is made beside the old, which is retired only on success. Arrays named after one of
// the pack's tables are indexed as that table is.
//
// A build holds a tw_rt_plan for each setting that is prepared, and each of those has its own part
// of the targets. Plans come and go while the layers stay.
//
// Locks are taken in the order in which they are listed, and the device's last.
#ifndef TW_RUNTIME_STATE_GRAPH_H
#define TW_RUNTIME_STATE_GRAPH_H

#include "runtime/state/targets.h"

typedef enum tw_rt_call {
    TW_RT_CHANGING, // it may replace or destroy what other calls use
    TW_RT_RECORDING,
    TW_RT_BACKGROUND,
    TW_RT_CALL_KINDS
} tw_rt_call;

struct tw_graph {
    tw_rt_device device;
    tw_rt_arena *arena;
    tw_graph_desc desc; // with defaults filled in; the pointers to data are stale
    tw_packed_store_support store_support;
    tw_rt_lock memory_lock; // held while targets are made; no frame or prepared switch waits for it
    tw_rt_lock pipeline_lock; // held while shaders are decoded
    tw_rt_lock plans_lock;    // for lists of plans, forms and pipeline ids; never held for long
    uint32_t compiled_pipelines, missed_variants; // under the device's lock
    uint32_t last_form, made_plans;               // under the plans lock

    uint32_t calls[TW_RT_CALL_KINDS]; // under way; under the device's lock

    tw_rt_build *build;
    tw_rt_targets *targets;
    tw_rt_plan *plan;

    tw_rt_placement *placements; // the plan's
    tw_rt_arena *retired;

    tw_frame_info frame;
    bool in_frame;
    bool abandoned;               // the last frame to end wasn't recorded whole
    uint64_t submitted, finished; // counts of frames
    bool continues;               // the last frame ran the same plan on the same targets
    bool needs_prologue;
    bool temporaries_need_resize, objects_need_resize; // some may not fit the current scales
    VkImage screen;        // this frame's, if the plan draws an intermediate image
    bool imports_bound;    // all of them were, when the frame began
    uint64_t stamp;        // changes when what passes and steps keep must be worked out again
    uint64_t import_stamp; // changes when an import's binding may have

    uint64_t last_timeline_value; // before the open frame's
    // Of the open frame; under the device's lock.
    bool takes_submissions;
    uint32_t recorded_submissions;

    tw_rt_mapped_buffer ring;
    VkDeviceSize ring_alignment, ring_used;
};

static inline const tw_rt_host *tw_rt_host_of(const tw_graph *graph) {
    return &graph->device.host;
}

// An arena's `created`. A background call can't look at the count of frames, and the earliest
// count is always safe.
static inline uint64_t tw_rt_birth(const tw_graph *graph, bool in_background) {
    return in_background ? 0 : graph->submitted;
}

// Of a buffer of the current plan, in this frame.
static inline VkDeviceSize tw_rt_bytes_in_use(const tw_graph *graph, uint32_t resource) {
    return tw_rt_buffer_bytes(&graph->plan->resources[resource],
                              graph->placements[resource].extent);
}

// Both stamps only rise, so their sum changes when either does.
static inline uint64_t tw_rt_stamp_of_barriers(const tw_graph *graph,
                                               const tw_rt_kept_barriers *kept) {
    return graph->stamp + (kept->has_import ? graph->import_stamp : 0);
}

// Of the frames_in_flight + 1 places that read-backs and timestamps take turns in.
static inline uint32_t tw_rt_result_slot(const tw_graph *graph, uint64_t frame) {
    return (uint32_t)(frame % (graph->desc.frames_in_flight + 1));
}

#endif

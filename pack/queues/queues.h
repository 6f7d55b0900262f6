// Spreads a plan for one queue over two. The compiler, the joiner and the runtime each outline
// their own form of a plan for it, so a pack stores only which passes may run on the second queue.
//
// The plan's order stays the order of each queue, and its barriers stay with their steps. The async
// queue starts after the frame does on the main queue, which ends the frame after it. Whatever
// holds between frames on one queue therefore holds on two.
#ifndef TW_PACK_QUEUES_QUEUES_H
#define TW_PACK_QUEUES_QUEUES_H

#include "pack/parts/part.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TW_LANE_NONE UINT32_MAX

typedef enum tw_lane { TW_MAIN_LANE, TW_ASYNC_LANE } tw_lane;

// ---- The outline of a plan ----

typedef struct tw_lane_resource {
    uint32_t mips, layers;
    uint32_t layout; // as a frame starts
    bool is_image, is_depth, is_screen, is_temporary;
    bool is_constant; // a fallback
} tw_lane_resource;

typedef enum tw_lane_touch_kind {
    TW_TOUCH_READ,
    TW_TOUCH_WRITE,
    TW_TOUCH_ATTACH, // which leaves it in `new_layout`
    TW_TOUCH_BARRIER,
} tw_lane_touch_kind;

typedef struct tw_lane_touch {
    tw_lane_touch_kind kind;
    uint32_t step; // the step count stands for the plan's end
    tw_part part;
    bool is_command;
    bool discards; // a barrier that keeps no contents
    uint32_t old_layout, new_layout;
} tw_lane_touch;

typedef struct tw_lane_outline {
    // Zeroed memory that the caller frees, or NULL.
    void *(*allocate)(void *context, size_t count, size_t size);
    void *context;

    tw_lane_resource *resources;
    bool *wants_async; // by step
    // In the order of the steps. A step has one for each of its commands, and then the rest.
    tw_lane_touch *touches;
    uint32_t resource_count, step_count, touch_count;
} tw_lane_outline;

// Whether one queue at a time has the resource, even to read it. Such an image outlives the plan,
// so no plan can choose how it is made.
static inline bool tw_is_exclusive(const tw_lane_resource *resource) {
    return resource->is_image && !resource->is_temporary && !resource->is_constant;
}

// ---- The order of the steps ----

// The steps, in an order that starts async work early and needs its results late. The outline has
// no commands. NULL without memory.
const uint32_t *tw_order_for_overlap(const tw_lane_outline *outline);

// ---- Submissions ----

typedef enum tw_lane_verdict {
    TW_LANE_UNASKED,
    TW_LANE_GRANTED,
    TW_LANE_USES_SCREEN,
    TW_LANE_WRITES_DEPTH,
    TW_LANE_OVERLAPS_NOTHING,
} tw_lane_verdict;

typedef struct tw_lane_step {
    tw_lane_verdict verdict;
    // If it is granted: it may run beside the main queue's steps from `from` to before `until`.
    uint32_t from, until;
    const bool *early; // by command: the main queue records it, in the step's TW_JOB_EARLY
} tw_lane_step;

typedef enum tw_job_kind { TW_JOB_OPENING, TW_JOB_EARLY, TW_JOB_STEP, TW_JOB_CLOSING } tw_job_kind;

// On the async queue, each starts with a barrier between all that is before and after it.
typedef struct tw_lane_job {
    tw_job_kind kind;
    uint32_t step;
} tw_lane_job;

// A wait holds back every stage.
typedef struct tw_lane_submission {
    tw_lane lane;
    const tw_lane_job *jobs;
    uint32_t job_count;
    uint32_t waits_for; // an earlier submission of the other queue, or none
    uint32_t cause;     // a resource that needs the wait; none for the frame's start or end
    bool signals;
} tw_lane_submission;

// Where the queues' families differ, submission `from` ends by releasing the part, and `to` starts
// by acquiring it.
typedef struct tw_lane_transfer {
    tw_part part;
    uint32_t layout, from, to;
} tw_lane_transfer;

typedef struct tw_lane_sharing {
    // A temporary's life must take in these steps too, unless the first is none.
    uint32_t first_step, last_step;
    // It is a temporary image that both queues may read at once. Like buffers and fallbacks, it
    // belongs to both families and is never transferred.
    bool concurrent;
} tw_lane_sharing;

typedef struct tw_lanes {
    tw_lane_step *steps;
    tw_lane_sharing *resources;
    tw_lane_submission *submissions; // in the order to submit them; none if one queue runs it all
    tw_lane_transfer *transfers;
    uint32_t submission_count, transfer_count;
} tw_lanes;

// False without memory.
bool tw_plan_lanes(const tw_lane_outline *outline, tw_lanes *lanes);

static inline bool tw_is_async_step(const tw_lanes *lanes, uint32_t step) {
    return lanes->submission_count && lanes->steps[step].verdict == TW_LANE_GRANTED;
}

#endif

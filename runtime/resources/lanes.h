// A plan's submissions, for a graph that has a second queue.
#ifndef TW_RUNTIME_RESOURCES_LANES_H
#define TW_RUNTIME_RESOURCES_LANES_H

#include "pack/queues/queues.h"
#include "runtime/state/graph.h"

typedef struct tw_rt_submission {
    const uint32_t *steps;
    uint32_t step_count;
    bool is_taken; // in the open frame, once any is; under the device's lock
} tw_rt_submission;

typedef struct tw_rt_lanes {
    tw_lanes planned;
    tw_rt_submission *submissions;
    uint32_t present_submission; // that has the plan's `first_present_step`, or the last
} tw_rt_lanes;

// Once its steps are prepared. It leaves `lanes` NULL if the main queue runs it all.
tw_result tw_rt_prepare_lanes(const tw_rt_build *build, tw_rt_plan *plan);

// Notes the buffers that an async pass uses under any setting, if the queues' families differ.
void tw_rt_find_async_buffers(const tw_rt_build *build);

#endif

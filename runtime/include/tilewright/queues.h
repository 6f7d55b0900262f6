// Running passes with `queue: async` on a second queue. You make both queues, a timeline semaphore
// for each and the command buffers, and you submit. The runtime says what goes where.
//
//     for (uint32_t i = 0; i < frame->submission_count; i++) {
//         tw_submission_info info = {sizeof info};
//         tw_graph_submission(graph, i, &info);
//         tw_graph_record_submission(graph, commands, i);  // from a pool of info.queue's family
//         // Submit it to info.queue, with the wait and the signal that `info` gives.
//     }
//
// The first and the last submission are the main queue's. All of a frame runs after what you
// submitted to that queue before it, and ends with its last submission, which takes your fence.
#ifndef TILEWRIGHT_QUEUES_H
#define TILEWRIGHT_QUEUES_H

#include "record.h"

#ifdef __cplusplus
extern "C" {
#endif

// For `queues` in tw_graph_desc. The families may be the same.
typedef struct tw_queues_desc {
    size_t struct_size;
    uint32_t main_family;  // with graphics and compute
    uint32_t async_family; // with compute
    uint64_t last_value;   // that either timeline has been given so far; the graph's are higher
} tw_queues_desc;

// Set `struct_size`; the runtime fills the rest.
typedef struct tw_submission_info {
    size_t struct_size;
    tw_queue queue;
    // Of the other queue's timeline, at VK_PIPELINE_STAGE_ALL_COMMANDS_BIT. 0 is no wait.
    uint64_t wait_value;
    uint64_t signal_value; // of its own queue's timeline, once all its commands end; 0 is none
    // It waits for the swapchain image too, at `present_wait_stages`. Those before it may be
    // recorded and submitted before the image is acquired.
    bool waits_for_present;
    uint32_t step_count; // it may have none, and only barriers or nothing to record
    const uint32_t *steps;
} tw_submission_info;

// A submission of the open frame. Submit them in this order. A frame has a single one, with no
// timeline values, if the graph has no `queues` or its plan no async work. Concurrent.
tw_result tw_graph_submission(const tw_graph *graph, uint32_t index, tw_submission_info *info);

// Records it into a primary command buffer. A frame is recorded either all with this or all with
// tw_graph_record_steps, which is for the main queue alone. If you submit only some of a frame, let
// the async queue finish before the next one begins. Concurrent, for different submissions.
tw_result tw_graph_record_submission(tw_graph *graph, VkCommandBuffer commands, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif

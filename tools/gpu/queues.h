// Submits a graph's frames by submissions, with a timeline for each queue. The device must have
// been opened with `async_queue`.
#ifndef TW_TOOLS_GPU_QUEUES_H
#define TW_TOOLS_GPU_QUEUES_H

#include "tools/gpu/gpu.h"

#include <tilewright/queues.h>

typedef struct tw_gpu_queues {
    tw_gpu *gpu;
    tw_queues_desc desc; // for the graph
    tw_arena arena;
    VkSemaphore timelines[2]; // by tw_queue
    VkCommandPool pool;
    TW_LIST(VkCommandBuffer) commands[TW_MAX_FRAMES_IN_FLIGHT];
    const tw_graph *graph; // these two are of the frame that is recorded
    const tw_frame_info *frame;
} tw_gpu_queues;

// Close them, once the device is idle, whether or not this succeeds. Zeroed ones may be closed.
bool tw_gpu_open_queues(tw_gpu_queues *queues, tw_gpu *gpu);
void tw_gpu_close_queues(tw_gpu_queues *queues);

// In place of tw_graph_record.
bool tw_gpu_record_submissions(tw_gpu_queues *queues, tw_graph *graph, const tw_frame_info *frame);

// What joins a frame to a swapchain and to the host. Each may be null.
typedef struct tw_gpu_frame_signals {
    VkSemaphore acquired, drawn;
    VkFence finished;
} tw_gpu_frame_signals;

// Submits what was recorded, and doesn't wait.
bool tw_gpu_submit_frame(const tw_gpu_queues *queues, tw_gpu_frame_signals signals);

#endif

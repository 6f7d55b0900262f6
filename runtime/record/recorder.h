// What a thread that records steps carries from one command to the next.
#ifndef TW_RUNTIME_RECORD_RECORDER_H
#define TW_RUNTIME_RECORD_RECORDER_H

#include "runtime/state/graph.h"

#define TW_RT_BARRIERS_PER_CALL 16

typedef struct tw_rt_recorder {
    tw_graph *graph;
    const tw_rt_device *device;
    const tw_packed *pack;
    VkCommandBuffer commands, primary; // they differ only in a subpass that runs secondaries
    const VkCommandBuffer *next_secondary;
    bool all_bound;         // so no step need check what it uses
    bool is_async;          // for the second queue
    tw_rt_barriers waiting; // to go in one call; usually in these two arrays
    VkImageMemoryBarrier2 images[TW_RT_BARRIERS_PER_CALL];
    VkBufferMemoryBarrier2 buffers[TW_RT_BARRIERS_PER_CALL];
} tw_rt_recorder;

#define TW_RT_EVERYTHING                                   \
    ((tw_packed_scope){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, \
                       VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT})

#endif

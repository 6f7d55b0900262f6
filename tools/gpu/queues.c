#include "tools/gpu/queues.h"

#include "tools/gpu/messages.h"

bool tw_gpu_open_queues(tw_gpu_queues *queues, tw_gpu *gpu) {
    *queues = (tw_gpu_queues){gpu, {sizeof(tw_queues_desc), gpu->queue_family, gpu->queue_family}};
    if (gpu->api_version < VK_API_VERSION_1_2) {
        tw_report(gpu->diagnostics, (tw_location){0}, TW_MESSAGE_NO_TIMELINES,
                  gpu->properties.deviceName);
        return false;
    }
    const VkSemaphoreTypeCreateInfo type = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                            .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo timeline = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          .queueFamilyIndex = gpu->queue_family};
    for (size_t i = 0; i < TW_COUNT(queues->timelines); i++)
        if (!TW_GPU_CALL(gpu, vkCreateSemaphore, gpu->device, &timeline, NULL,
                         &queues->timelines[i]))
            return false;
    return TW_GPU_CALL(gpu, vkCreateCommandPool, gpu->device, &pool, NULL, &queues->pool);
}

void tw_gpu_close_queues(tw_gpu_queues *queues) {
    if (!queues->gpu)
        return;
    vkDestroyCommandPool(queues->gpu->device, queues->pool, NULL);
    for (size_t i = 0; i < TW_COUNT(queues->timelines); i++)
        vkDestroySemaphore(queues->gpu->device, queues->timelines[i], NULL);
    tw_arena_free(&queues->arena);
    *queues = (tw_gpu_queues){0};
}

static bool record_submission(tw_gpu_queues *queues, tw_graph *graph, uint32_t index) {
    tw_gpu *gpu = queues->gpu;
    const uint32_t slot = queues->frame->slot;
    const VkCommandBufferAllocateInfo more = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = queues->pool, .commandBufferCount = 1};
    if (index == queues->commands[slot].count &&
        !TW_GPU_CALL(gpu, vkAllocateCommandBuffers, gpu->device, &more,
                     TW_PUSH(&queues->arena, &queues->commands[slot])))
        return false;
    VkCommandBuffer commands = queues->commands[slot].items[index];
    const VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return TW_GPU_CALL(gpu, vkBeginCommandBuffer, commands, &begin) &&
           tw_graph_record_submission(graph, commands, index) == TW_RESULT_OK &&
           TW_GPU_CALL(gpu, vkEndCommandBuffer, commands);
}

bool tw_gpu_record_submissions(tw_gpu_queues *queues, tw_graph *graph, const tw_frame_info *frame) {
    queues->graph = graph;
    queues->frame = frame;
    for (uint32_t i = 0; i < frame->submission_count; i++)
        if (!record_submission(queues, graph, i))
            return false;
    return true;
}

typedef struct semaphores {
    VkSemaphore handles[2];
    uint64_t values[2];
    VkPipelineStageFlags stages[2];
    uint32_t count;
} semaphores;

static void add(semaphores *list, VkSemaphore handle, uint64_t value, VkPipelineStageFlags stages) {
    list->handles[list->count] = handle;
    list->values[list->count] = value;
    list->stages[list->count++] = stages;
}

static bool submit(const tw_gpu_queues *queues, uint32_t index, tw_gpu_frame_signals ends) {
    tw_submission_info info = {sizeof info};
    if (tw_graph_submission(queues->graph, index, &info) != TW_RESULT_OK)
        return false;
    const bool is_last = index + 1 == queues->frame->submission_count;
    semaphores waits = {0}, signals = {0};
    if (info.wait_value)
        add(&waits, queues->timelines[!info.queue], info.wait_value,
            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    if (info.waits_for_present && ends.acquired)
        add(&waits, ends.acquired, 0, queues->frame->present_wait_stages);
    if (info.signal_value)
        add(&signals, queues->timelines[info.queue], info.signal_value, 0);
    if (is_last && ends.drawn)
        add(&signals, ends.drawn, 0, 0);
    const VkTimelineSemaphoreSubmitInfo values = {
        VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO, .waitSemaphoreValueCount = waits.count,
        .pWaitSemaphoreValues = waits.values, .signalSemaphoreValueCount = signals.count,
        .pSignalSemaphoreValues = signals.values};
    const VkSubmitInfo batch = {VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                &values,
                                waits.count,
                                waits.handles,
                                waits.stages,
                                1,
                                &queues->commands[queues->frame->slot].items[index],
                                signals.count,
                                signals.handles};
    tw_gpu *gpu = queues->gpu;
    return TW_GPU_CALL(gpu, vkQueueSubmit, info.queue ? gpu->async_queue : gpu->queue, 1, &batch,
                       is_last ? ends.finished : VK_NULL_HANDLE);
}

bool tw_gpu_submit_frame(const tw_gpu_queues *queues, tw_gpu_frame_signals signals) {
    for (uint32_t i = 0; i < queues->frame->submission_count; i++)
        if (!submit(queues, i, signals))
            return false;
    return true;
}

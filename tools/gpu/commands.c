// Checks the results of calls, and submits the one command buffer.
#include "tools/gpu/gpu.h"
#include "tools/gpu/messages.h"

bool tw_gpu_check(tw_gpu *gpu, VkResult result, const char *call) {
    if (result < 0)
        tw_report(gpu->diagnostics, (tw_location){0}, TW_MESSAGE_VULKAN_FAILED, call, result);
    return result >= 0;
}

VkCommandBuffer tw_gpu_begin(tw_gpu *gpu) {
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    bool begun = TW_GPU_CALL(gpu, vkResetCommandBuffer, gpu->commands, 0) &&
                 TW_GPU_CALL(gpu, vkBeginCommandBuffer, gpu->commands, &info);
    return begun ? gpu->commands : NULL;
}

bool tw_gpu_submit(tw_gpu *gpu) {
    VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                           .pCommandBuffers = &gpu->commands};
    return TW_GPU_CALL(gpu, vkEndCommandBuffer, gpu->commands) &&
           TW_GPU_CALL(gpu, vkResetFences, gpu->device, 1, &gpu->fence) &&
           TW_GPU_CALL(gpu, vkQueueSubmit, gpu->queue, 1, &submit, gpu->fence) &&
           TW_GPU_CALL(gpu, vkWaitForFences, gpu->device, 1, &gpu->fence, VK_TRUE, UINT64_MAX);
}

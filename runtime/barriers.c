// Batching barriers into one call, for either back end.
#include "runtime/commands.h"

void tw_rt_add_memory_barrier(tw_rt_recorder *r, tw_packed_scope before, tw_packed_scope after) {
    r->memory.srcStageMask |= before.stages;
    r->memory.srcAccessMask |= before.access;
    r->memory.dstStageMask |= after.stages;
    r->memory.dstAccessMask |= after.access;
}

void tw_rt_add_barrier(tw_rt_recorder *r, const tw_packed_part *part, tw_packed_scope before,
                       tw_packed_scope after, VkImageLayout from, VkImageLayout to) {
    if (r->image_count == TW_RT_BARRIERS_PER_CALL || r->buffer_count == TW_RT_BARRIERS_PER_CALL)
        tw_rt_flush_barriers(r);
    const tw_rt_backing *backing = r->graph->placements[part->resource].backing;
    const tw_rt_resource *resource = &r->graph->plan->resources[part->resource];
    if (backing->image) {
        r->images[r->image_count++] = (VkImageMemoryBarrier2){
            VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
            .srcStageMask = before.stages,
            .srcAccessMask = before.access,
            .dstStageMask = after.stages,
            .dstAccessMask = after.access,
            .oldLayout = from,
            .newLayout = to,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = backing->image,
            .subresourceRange = tw_rt_range(part, resource->format.aspects),
        };
        return;
    }
    r->buffers[r->buffer_count++] = (VkBufferMemoryBarrier2){
        VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER_2,
        .srcStageMask = before.stages,
        .srcAccessMask = before.access,
        .dstStageMask = after.stages,
        .dstAccessMask = after.access,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .buffer = backing->buffer,
        .offset = backing->offset,
        .size = tw_rt_buffer_size(resource),
    };
}

// Vulkan 1.1 has one pair of stage masks for the whole call.
static void flush_as_vulkan_1_1(const tw_rt_recorder *r) {
    VkPipelineStageFlags2 before = r->memory.srcStageMask, after = r->memory.dstStageMask;
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                    (VkAccessFlags)r->memory.srcAccessMask,
                                    (VkAccessFlags)r->memory.dstAccessMask};
    VkImageMemoryBarrier images[TW_RT_BARRIERS_PER_CALL];
    VkBufferMemoryBarrier buffers[TW_RT_BARRIERS_PER_CALL];
    for (uint32_t i = 0; i < r->image_count; i++) {
        const VkImageMemoryBarrier2 *barrier = &r->images[i];
        before |= barrier->srcStageMask;
        after |= barrier->dstStageMask;
        images[i] = (VkImageMemoryBarrier){
            VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .srcAccessMask = (VkAccessFlags)barrier->srcAccessMask,
            .dstAccessMask = (VkAccessFlags)barrier->dstAccessMask,
            .oldLayout = barrier->oldLayout,
            .newLayout = barrier->newLayout,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = barrier->image,
            .subresourceRange = barrier->subresourceRange,
        };
    }
    for (uint32_t i = 0; i < r->buffer_count; i++) {
        const VkBufferMemoryBarrier2 *barrier = &r->buffers[i];
        before |= barrier->srcStageMask;
        after |= barrier->dstStageMask;
        buffers[i] = (VkBufferMemoryBarrier){
            VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
            .srcAccessMask = (VkAccessFlags)barrier->srcAccessMask,
            .dstAccessMask = (VkAccessFlags)barrier->dstAccessMask,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .buffer = barrier->buffer,
            .offset = barrier->offset,
            .size = barrier->size,
        };
    }
    r->device->CmdPipelineBarrier(
        r->commands, before ? (VkPipelineStageFlags)before : VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
        after ? (VkPipelineStageFlags)after : VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0,
        r->memory.dstStageMask != 0, &memory, r->buffer_count, buffers, r->image_count, images);
}

void tw_rt_flush_barriers(tw_rt_recorder *r) {
    if (r->image_count == 0 && r->buffer_count == 0 && r->memory.dstStageMask == 0)
        return;
    if (r->device->dynamic_rendering) {
        const VkDependencyInfo info = {
            VK_STRUCTURE_TYPE_DEPENDENCY_INFO,   .memoryBarrierCount = r->memory.dstStageMask != 0,
            .pMemoryBarriers = &r->memory,       .bufferMemoryBarrierCount = r->buffer_count,
            .pBufferMemoryBarriers = r->buffers, .imageMemoryBarrierCount = r->image_count,
            .pImageMemoryBarriers = r->images,
        };
        r->device->CmdPipelineBarrier2(r->commands, &info);
    } else {
        flush_as_vulkan_1_1(r);
    }
    r->image_count = r->buffer_count = 0;
    r->memory = (VkMemoryBarrier2){VK_STRUCTURE_TYPE_MEMORY_BARRIER_2};
}

void tw_rt_inner_barrier(const tw_rt_device *device, VkCommandBuffer commands,
                         const tw_packed_inner_barrier *barrier, uint32_t views) {
    if (barrier->before.stages == 0)
        return;
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, barrier->before.access,
                                    barrier->after.access};
    device->CmdPipelineBarrier(commands, barrier->before.stages, barrier->after.stages,
                               tw_rt_local_dependency(views), 1, &memory, 0, NULL, 0, NULL);
}

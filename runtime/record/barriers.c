// Batching barriers into one call, for either back end.
#include "runtime/record/barriers.h"

// The plan's scopes name graphics stages, which the async queue may lack. Its work is nearly all in
// one stage, so these two functions lose nothing there by naming all that it has.
void tw_rt_add_memory_barrier(tw_rt_recorder *r, tw_packed_scope before, tw_packed_scope after) {
    if (r->is_async)
        before = after = TW_RT_EVERYTHING;
    VkMemoryBarrier2 *memory = &r->waiting.memory;
    before = tw_rt_scope_on(r->device, before);
    after = tw_rt_scope_on(r->device, after);
    memory->srcStageMask |= before.stages;
    memory->srcAccessMask |= before.access;
    memory->dstStageMask |= after.stages;
    memory->dstAccessMask |= after.access;
}

#define STAGES .srcStageMask = before.stages, .dstStageMask = after.stages
#define ACCESS                                                     \
    .srcAccessMask = before.access, .dstAccessMask = after.access, \
    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED, .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED
#define IMAGE .oldLayout = from, .newLayout = to, .image = image, .subresourceRange = range
#define BUFFER .buffer = backing->buffer, .offset = backing->offset, .size = backing->bytes

static inline tw_rt_barriers *reserve_one(tw_rt_recorder *r, tw_packed_scope before,
                                          tw_packed_scope after) {
    tw_rt_barriers *all = &r->waiting;
    if (all->image_count == all->capacity || all->buffer_count == all->capacity)
        tw_rt_flush_barriers(r);
    all->before |= before.stages;
    all->after |= after.stages;
    return all;
}

void tw_rt_add_image_barrier(tw_rt_recorder *r, VkImage image, VkImageSubresourceRange range,
                             tw_packed_scope before, tw_packed_scope after, VkImageLayout from,
                             VkImageLayout to) {
    tw_rt_barriers *all = reserve_one(r, before, after);
    if (r->device->dynamic_rendering)
        ((VkImageMemoryBarrier2 *)all->images)[all->image_count++] = (VkImageMemoryBarrier2){
            VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2, STAGES, ACCESS, IMAGE};
    else
        ((VkImageMemoryBarrier *)all->images)[all->image_count++] =
            (VkImageMemoryBarrier){VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, ACCESS, IMAGE};
}

void tw_rt_add_exact_barrier(tw_rt_recorder *r, const tw_part *part, tw_packed_scope before,
                             tw_packed_scope after, VkImageLayout from, VkImageLayout to) {
    const tw_rt_backing *backing = r->graph->placements[part->resource].backing;
    const tw_rt_resource *resource = &r->graph->plan->resources[part->resource];
    if (r->is_async)
        before = after = TW_RT_EVERYTHING;
    before = tw_rt_scope_on(r->device, before);
    after = tw_rt_scope_on(r->device, after);
    if (backing->image) {
        tw_rt_add_image_barrier(r, backing->image, tw_rt_range(resource, backing->extent, part),
                                before, after, from, to);
        return;
    }
    if (!backing->buffer) { // an acceleration structure
        tw_rt_add_memory_barrier(r, before, after);
        return;
    }
    tw_rt_barriers *all = reserve_one(r, before, after);
    if (r->device->dynamic_rendering)
        ((VkBufferMemoryBarrier2 *)all->buffers)[all->buffer_count++] = (VkBufferMemoryBarrier2){
            VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER_2, STAGES, ACCESS, BUFFER};
    else
        ((VkBufferMemoryBarrier *)all->buffers)[all->buffer_count++] =
            (VkBufferMemoryBarrier){VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER, ACCESS, BUFFER};
}

void tw_rt_add_barrier(tw_rt_recorder *r, const tw_part *part, tw_packed_scope before,
                       tw_packed_scope after, VkImageLayout from, VkImageLayout to) {
    const tw_rt_resource *resource = &r->graph->plan->resources[part->resource];
    tw_rt_add_exact_barrier(r, part, before, after, tw_rt_layout_of(resource, from),
                            tw_rt_layout_of(resource, to));
}

void tw_rt_record_barriers(const tw_rt_recorder *r, const tw_rt_barriers *barriers) {
    const VkMemoryBarrier2 *memory = &barriers->memory;
    const uint32_t memory_count = memory->dstStageMask != 0;
    if (r->device->dynamic_rendering) {
        const VkDependencyInfo info = {
            VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
            .memoryBarrierCount = memory_count,
            .pMemoryBarriers = memory,
            .bufferMemoryBarrierCount = barriers->buffer_count,
            .pBufferMemoryBarriers = barriers->buffers,
            .imageMemoryBarrierCount = barriers->image_count,
            .pImageMemoryBarriers = barriers->images,
        };
        r->device->CmdPipelineBarrier2(r->commands, &info);
        return;
    }
    // Vulkan 1.1 has one pair of stage masks for the whole call.
    const VkPipelineStageFlags before =
        barriers->before | (VkPipelineStageFlags)memory->srcStageMask;
    const VkPipelineStageFlags after = barriers->after | (VkPipelineStageFlags)memory->dstStageMask;
    const VkMemoryBarrier plain = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                   (VkAccessFlags)memory->srcAccessMask,
                                   (VkAccessFlags)memory->dstAccessMask};
    r->device->CmdPipelineBarrier(r->commands, before ? before : VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                                  after ? after : VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0,
                                  memory_count, &plain, barriers->buffer_count, barriers->buffers,
                                  barriers->image_count, barriers->images);
}

void tw_rt_flush_barriers(tw_rt_recorder *r) {
    if (!r->waiting.image_count && !r->waiting.buffer_count && !r->waiting.memory.dstStageMask)
        return;
    tw_rt_record_barriers(r, &r->waiting);
    r->waiting = tw_rt_no_barriers(&r->waiting);
}

void tw_rt_inner_barrier(const tw_rt_device *device, VkCommandBuffer commands,
                         const tw_packed_inner_barrier *barrier, uint32_t views) {
    if (barrier->before.stages == 0)
        return;
    // In a rendering of several views, the validation layer takes only this call.
    if (device->local_read.is_on) {
        const VkMemoryBarrier2 memory = {
            VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, .srcStageMask = barrier->before.stages,
            .srcAccessMask = barrier->before.access, .dstStageMask = barrier->after.stages,
            .dstAccessMask = barrier->after.access};
        const VkDependencyInfo info = {VK_STRUCTURE_TYPE_DEPENDENCY_INFO, NULL,
                                       tw_rt_local_dependency(views), 1, &memory};
        device->CmdPipelineBarrier2(commands, &info);
        return;
    }
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, barrier->before.access,
                                    barrier->after.access};
    device->CmdPipelineBarrier(commands, barrier->before.stages, barrier->after.stages,
                               tw_rt_local_dependency(views), 1, &memory, 0, NULL, 0, NULL);
}

// Adding barriers, and recording them.
#ifndef TW_RUNTIME_RECORD_BARRIERS_H
#define TW_RUNTIME_RECORD_BARRIERS_H

#include "runtime/record/recorder.h"

static inline tw_rt_barriers tw_rt_no_barriers(const tw_rt_barriers *like) {
    return (tw_rt_barriers){.capacity = like->capacity,
                            .memory.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                            .images = like->images,
                            .buffers = like->buffers};
}

void tw_rt_add_memory_barrier(tw_rt_recorder *r, tw_packed_scope before, tw_packed_scope after);
void tw_rt_add_image_barrier(tw_rt_recorder *r, VkImage image, VkImageSubresourceRange range,
                             tw_packed_scope before, tw_packed_scope after, VkImageLayout from,
                             VkImageLayout to);

// The layouts are those that the image really has. A buffer's are not read.
void tw_rt_add_exact_barrier(tw_rt_recorder *r, const tw_part *part, tw_packed_scope before,
                             tw_packed_scope after, VkImageLayout from, VkImageLayout to);

// The layouts are the plan's, which differ from those for a rate map that is ignored.
void tw_rt_add_barrier(tw_rt_recorder *r, const tw_part *part, tw_packed_scope before,
                       tw_packed_scope after, VkImageLayout from, VkImageLayout to);

void tw_rt_record_barriers(const tw_rt_recorder *r, const tw_rt_barriers *barriers);

// Records those that are waiting, if any are.
void tw_rt_flush_barriers(tw_rt_recorder *r);

void tw_rt_inner_barrier(const tw_rt_device *device, VkCommandBuffer commands,
                         const tw_packed_inner_barrier *barrier, uint32_t views);

#endif

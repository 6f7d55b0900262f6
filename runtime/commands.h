// Recording: what the files that write commands share.
#ifndef TW_RUNTIME_COMMANDS_H
#define TW_RUNTIME_COMMANDS_H

#include "runtime/state.h"

#include <string.h>

#define TW_RT_BARRIERS_PER_CALL 16

typedef struct tw_rt_recorder {
    tw_graph *graph;
    const tw_rt_device *device;
    const tw_packed *pack;
    VkCommandBuffer commands;
    bool all_bound;         // so no step need check what it uses
    tw_rt_barriers waiting; // to go in one call; usually in these two arrays
    VkImageMemoryBarrier2 images[TW_RT_BARRIERS_PER_CALL];
    VkBufferMemoryBarrier2 buffers[TW_RT_BARRIERS_PER_CALL];
} tw_rt_recorder;

#define TW_RT_EVERYTHING                                   \
    ((tw_packed_scope){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, \
                       VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT})

static inline VkClearValue tw_rt_clear_value(tw_packed_clear clear) {
    VkClearValue value;
    memcpy(&value, clear.words, sizeof value);
    return value;
}

static inline uint32_t tw_rt_layer_count(const tw_packed *pack, const tw_packed_step *step) {
    return step->views > 1 ? 1
                           : TW_PACKED_AT(pack, attachments, step->attachments)->part.layer_count;
}

// For barriers and fills. An import may be a piece of a larger buffer.
static inline VkDeviceSize tw_rt_buffer_size(const tw_rt_resource *resource) {
    return resource->packed->role == TW_PACKED_ROLE_IMPORTED
               ? tw_packed_number(resource->packed->buffer_bytes)
               : VK_WHOLE_SIZE;
}

static inline tw_rt_barriers tw_rt_no_barriers(const tw_rt_barriers *like) {
    return (tw_rt_barriers){.room = like->room,
                            .memory.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                            .images = like->images,
                            .buffers = like->buffers};
}

// barriers.c. The layouts of a buffer are not read.
void tw_rt_add_barrier(tw_rt_recorder *r, const tw_packed_part *part, tw_packed_scope before,
                       tw_packed_scope after, VkImageLayout from, VkImageLayout to);
void tw_rt_add_image_barrier(tw_rt_recorder *r, VkImage image, VkImageSubresourceRange range,
                             tw_packed_scope before, tw_packed_scope after, VkImageLayout from,
                             VkImageLayout to);
void tw_rt_add_memory_barrier(tw_rt_recorder *r, tw_packed_scope before, tw_packed_scope after);
void tw_rt_record_barriers(const tw_rt_recorder *r, const tw_rt_barriers *barriers);
// Records those that are waiting, if any are.
void tw_rt_flush_barriers(tw_rt_recorder *r);
void tw_rt_inner_barrier(const tw_rt_device *device, VkCommandBuffer commands,
                         const tw_packed_inner_barrier *barrier, uint32_t views);

// commands.c
tw_result tw_rt_require_bound(const tw_graph *graph, uint32_t resource);
// Gives `kept` room for the barriers that open the commands, if they can be kept.
tw_result tw_rt_prepare_kept_barriers(tw_rt_build *build, const tw_rt_plan *plan,
                                      tw_packed_range commands, tw_rt_kept_barriers *kept);
void tw_rt_keep_barriers(tw_rt_recorder *r, tw_packed_range commands, tw_rt_kept_barriers *kept);
void tw_rt_record_commands(tw_rt_recorder *r, tw_packed_range commands);
tw_result tw_rt_record_prologue(tw_rt_recorder *r);
// Fills a part whatever else is going on, and leaves it in `layout`.
void tw_rt_overwrite(tw_rt_recorder *r, const tw_packed_part *part, tw_packed_clear value,
                     VkImageLayout layout);
// What poison writes: nothing that a frame would clear to.
tw_packed_clear tw_rt_garbage(const tw_rt_resource *resource);

// extras.c
void tw_rt_clear_attachments(const tw_rt_recorder *r, const tw_rt_pass *pass);
tw_result tw_rt_dispatch(const tw_rt_recorder *r, const tw_rt_pass *pass,
                         const uint32_t local_size[3]);
tw_result tw_rt_require_step_bound(const tw_rt_recorder *r, const tw_packed_step *step);
tw_result tw_rt_call_after_step(const tw_rt_recorder *r, uint32_t index);
void tw_rt_poison_discarded(tw_rt_recorder *r, const tw_packed_step *step);

// Whether it is the barrier of a part of an import that the frame leaves alone, and has nothing to
// do: the image isn't bound, or it is to stay in its layout.
bool tw_rt_is_idle(const tw_graph *graph, const tw_packed_command *command);
// Takes the images that are bound, and that the plan doesn't have, to their final layouts.
void tw_rt_return_absent_imports(const tw_rt_recorder *r);

// transfers.c
void tw_rt_record_fill(tw_rt_recorder *r, const tw_packed_part *part, tw_packed_clear clear);
void tw_rt_record_read_back(tw_rt_recorder *r, uint32_t index);
tw_result tw_rt_record_copy(tw_rt_recorder *r, const tw_packed_pass *pass);

// resample.c. Fills a lasting image from its forerunner, and leaves it in its resting layout.
tw_result tw_rt_record_resample(tw_rt_recorder *r, uint32_t index);

// rendering.c. Works out a step's renderings, but for their views and area.
tw_result tw_rt_prepare_renderings(tw_rt_build *build, const tw_rt_plan *plan, tw_rt_step *step);
// Orders a rendering after the step's earlier ones.
void tw_rt_follow_renderings(tw_rt_recorder *r, const tw_rt_step *step, uint32_t subpass);

// raster.c. Each subpass is begun and ended, whether it is one of a render pass or a rendering.
tw_result tw_rt_begin_subpass(tw_rt_recorder *r, tw_rt_step *step, uint32_t subpass);
void tw_rt_end_subpass(tw_rt_recorder *r, const tw_rt_step *step, uint32_t index);

// queries.c. The parts that a step writes, for tw_step_output.
uint32_t tw_rt_count_outputs(const tw_graph *graph, uint32_t step);

#endif

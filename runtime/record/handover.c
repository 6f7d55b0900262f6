#include "runtime/record/handover.h"

#include "runtime/record/barriers.h"
#include "runtime/record/bound_imports.h"
#include "runtime/record/commands.h"
#include "runtime/resources/gates.h"
#include "runtime/resources/lanes.h"

tw_result tw_rt_record_split_commands(tw_rt_recorder *r, uint32_t step) {
    const tw_graph *graph = r->graph;
    const tw_packed_range all =
        graph->plan->steps[step].packed->synchronization[graph->store_support].commands;
    const bool *early = graph->plan->lanes->planned.steps[step].early;
    for (uint32_t i = 0; i < all.count; i++) {
        const tw_packed_command *command = TW_PACKED_AT(r->pack, commands, all) + i;
        if (!r->all_bound && !tw_rt_is_idle(graph, command))
            TW_RT_TRY(tw_rt_require_bound(graph, command->part.resource));
    }
    // The barrier that the plan has between two async steps may be on the main queue.
    if (r->is_async) {
        tw_rt_add_memory_barrier(r, TW_RT_EVERYTHING, TW_RT_EVERYTHING);
        tw_rt_flush_barriers(r);
    }
    for (uint32_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && early[end] == early[first])
            end++;
        if (early[first] != r->is_async)
            tw_rt_record_commands(r, (tw_packed_range){all.first + first, end - first});
    }
    return TW_RESULT_OK;
}

// False if the frame has nothing there to keep.
static bool describe_transfer(const tw_rt_recorder *r, const tw_lane_transfer *transfer,
                              bool acquires, VkImageMemoryBarrier *barrier) {
    const tw_graph *graph = r->graph;
    const tw_part part = transfer->part;
    const tw_rt_resource *resource = &graph->plan->resources[part.resource];
    const tw_rt_backing *backing = graph->placements[part.resource].backing;
    const VkImageLayout layout = transfer->layout == TW_PACKED_LAYOUT_OF_APPLICATION
                                     ? graph->build->imports[resource->packed->name].layout
                                     : tw_rt_layout_of(resource, (VkImageLayout)transfer->layout);
    if (!backing || !layout || tw_rt_is_missing(graph, &part))
        return false;
    const bool to_async = acquires == r->is_async;
    *barrier = (VkImageMemoryBarrier){
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = acquires ? 0 : VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = acquires ? TW_RT_EVERYTHING.access : 0,
        .oldLayout = layout,
        .newLayout = layout,
        .srcQueueFamilyIndex = r->device->families[!to_async],
        .dstQueueFamilyIndex = r->device->families[to_async],
        .image = backing->image,
        .subresourceRange = tw_rt_range(resource, backing->extent, &part),
    };
    return true;
}

void tw_rt_record_transfers(const tw_rt_recorder *r, uint32_t submission, bool acquires) {
    const tw_lanes *lanes = &r->graph->plan->lanes->planned;
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkImageMemoryBarrier barriers[TW_RT_BARRIERS_PER_CALL];
    for (uint32_t i = 0; tw_rt_has_two_families(r->device) && i < lanes->transfer_count;) {
        uint32_t count = 0;
        for (; i < lanes->transfer_count && count < TW_RT_COUNT(barriers); i++) {
            const tw_lane_transfer *transfer = &lanes->transfers[i];
            if ((acquires ? transfer->to : transfer->from) == submission)
                count += describe_transfer(r, transfer, acquires, &barriers[count]);
        }
        if (count)
            r->device->CmdPipelineBarrier(r->commands,
                                          acquires ? VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT : all,
                                          acquires ? all : VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0,
                                          0, NULL, 0, NULL, count, barriers);
    }
}

// Recording the plan's barriers, fills and read-backs, and keeping barriers from frame to frame.
#include "runtime/record/commands.h"

#include "runtime/record/barriers.h"
#include "runtime/record/bound_imports.h"
#include "runtime/record/poison.h"
#include "runtime/record/shader_blit.h"
#include "runtime/record/transfers.h"
#include "runtime/resources/clear_values.h"

static VkImageLayout old_layout(const tw_graph *graph, const tw_packed_command *command) {
    if (command->old_layout != TW_PACKED_LAYOUT_OF_APPLICATION)
        return tw_rt_layout_of(&graph->plan->resources[command->part.resource],
                               (VkImageLayout)command->old_layout);
    if (command->part.resource == graph->plan->present)
        return VK_IMAGE_LAYOUT_UNDEFINED;
    return graph->build->imports[graph->plan->resources[command->part.resource].packed->name]
        .layout;
}

static VkImageLayout new_layout(const tw_graph *graph, const tw_packed_command *command) {
    if (command->new_layout != TW_PACKED_LAYOUT_OF_APPLICATION)
        return tw_rt_layout_of(&graph->plan->resources[command->part.resource],
                               (VkImageLayout)command->new_layout);
    if (command->part.resource == graph->plan->present)
        return graph->frame.has_intermediate ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL
                                             : graph->targets->output.final_layout;
    const uint32_t name = graph->plan->resources[command->part.resource].packed->name;
    return graph->build->imports[name].final_layout;
}

static void add_planned_barrier(tw_rt_recorder *r, const tw_packed_command *command) {
    const tw_graph *graph = r->graph;
    tw_packed_scope before = command->before, after = command->after;
    const VkImageLayout from = old_layout(graph, command);
    const bool is_present = command->part.resource == graph->plan->present;
    const bool is_intermediate = is_present && graph->frame.has_intermediate;
    const bool starts_intermediate = is_intermediate && from == VK_IMAGE_LAYOUT_UNDEFINED;
    if (starts_intermediate) // the last frame blitted it to the screen
        before.stages |= VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    if (is_intermediate && command->new_layout == TW_PACKED_LAYOUT_OF_APPLICATION)
        after = TW_RT_SHADER_BLIT_READ;
    if (command->acquires || starts_intermediate) {
        const tw_packed_scope neighbours = graph->placements[command->part.resource].neighbours;
        before.stages |= neighbours.stages;
        before.access |= neighbours.access;
        // A barrier on one resource says nothing of writes to another in the same memory.
        if (neighbours.access)
            tw_rt_add_memory_barrier(r, neighbours, after);
    }
    // The prologue has waited for the last plan, but older validation layers lose that chain.
    if (!graph->continues &&
        (command->acquires || starts_intermediate ||
         (!before.access && from != new_layout(graph, command) && !is_present)))
        before = TW_RT_EVERYTHING;
    if (is_present && !is_intermediate) {
        // Semaphores order a swapchain image. Any other is ordered by these barriers alone.
        const bool presented =
            graph->targets->output.final_layout == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
        if (from == VK_IMAGE_LAYOUT_UNDEFINED && presented)
            before.stages |= graph->plan->present_wait_stages;
        else if (from == VK_IMAGE_LAYOUT_UNDEFINED)
            before = TW_RT_EVERYTHING;
        if (command->new_layout == TW_PACKED_LAYOUT_OF_APPLICATION && !presented)
            after = TW_RT_EVERYTHING;
    }
    tw_rt_add_exact_barrier(r, &command->part, before, after, from, new_layout(graph, command));
}

tw_result tw_rt_prepare_kept_barriers(const tw_rt_build *build, const tw_rt_plan *plan,
                                      tw_packed_range commands, tw_rt_kept_barriers *kept) {
    const tw_packed_command *command = TW_PACKED_AT(plan->tables, commands, commands);
    uint32_t count = 0, buffer_count = 0;
    for (; count < commands.count && command[count].kind == TW_PACKED_BARRIER; count++) {
        const tw_packed_resource *resource = plan->resources[command[count].part.resource].packed;
        if (resource->role == TW_PACKED_ROLE_IMPORTED)
            kept->has_import = true;
        else if (tw_rt_is_buffer(resource) && tw_rt_is_changing(resource))
            return TW_RESULT_OK; // only an image's handle is replaced in them
        buffer_count += tw_rt_is_buffer(resource);
    }
    if (count == 0 || build->graph->desc.flags & TW_GRAPH_POISON)
        return TW_RESULT_OK;
    VkImageMemoryBarrier2 *images;
    VkBufferMemoryBarrier2 *buffers = NULL;
    if (!TW_RT_NEW(plan->arena, images, count) || !TW_RT_NEW(plan->arena, kept->changing, count) ||
        (buffer_count && !TW_RT_NEW(plan->arena, buffers, buffer_count)))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    kept->barriers = (tw_rt_barriers){.capacity = count, .images = images, .buffers = buffers};
    return TW_RESULT_OK;
}

static VkImage *newest_image(const tw_rt_recorder *r) {
    const uint32_t index = r->waiting.image_count - 1;
    return r->device->dynamic_rendering ? &((VkImageMemoryBarrier2 *)r->waiting.images)[index].image
                                        : &((VkImageMemoryBarrier *)r->waiting.images)[index].image;
}

void tw_rt_keep_barriers(tw_rt_recorder *r, tw_packed_range commands, tw_rt_kept_barriers *kept) {
    const tw_rt_barriers usual = r->waiting;
    r->waiting = tw_rt_no_barriers(&kept->barriers);
    kept->changing_count = 0;
    for (uint32_t i = 0; i < kept->barriers.capacity; i++) {
        const tw_packed_command *command = TW_PACKED_AT(r->pack, commands, commands) + i;
        const uint32_t resource = command->part.resource;
        if (tw_rt_is_idle(r->graph, command))
            continue;
        add_planned_barrier(r, command);
        const tw_packed_resource *packed = r->graph->plan->resources[resource].packed;
        if (tw_rt_is_changing(packed) && packed->role != TW_PACKED_ROLE_IMPORTED)
            kept->changing[kept->changing_count++] =
                (struct tw_rt_changing_image){newest_image(r), resource};
    }
    kept->barriers = r->waiting;
    kept->stamp = tw_rt_stamp_of_barriers(r->graph, kept);
    r->waiting = usual;
}

static bool leaves_undefined(const tw_graph *graph, const tw_packed_command *command) {
    if (tw_rt_is_buffer(graph->plan->resources[command->part.resource].packed))
        return command->acquires;
    return old_layout(graph, command) == VK_IMAGE_LAYOUT_UNDEFINED;
}

// Records a run of barriers, and gives the command after it.
static const tw_packed_command *record_barriers(tw_rt_recorder *r, const tw_packed_command *first,
                                                const tw_packed_command *end) {
    const tw_graph *graph = r->graph;
    const tw_packed_command *next = first;
    for (; next < end && next->kind == TW_PACKED_BARRIER; next++) {
        if (!tw_rt_is_idle(graph, next))
            add_planned_barrier(r, next);
    }
    tw_rt_flush_barriers(r);
    if (!(graph->desc.flags & TW_GRAPH_POISON))
        return next;
    for (const tw_packed_command *command = first; command < next; command++) {
        if (!tw_rt_is_idle(graph, command) && leaves_undefined(graph, command))
            tw_rt_overwrite(r, &command->part,
                            tw_rt_garbage(&graph->plan->resources[command->part.resource]),
                            new_layout(graph, command));
    }
    return next;
}

void tw_rt_record_commands(tw_rt_recorder *r, tw_packed_range commands) {
    const tw_packed_command *command = TW_PACKED_AT(r->pack, commands, commands);
    const tw_packed_command *end = command + commands.count;
    while (command < end) {
        if (command->kind == TW_PACKED_BARRIER) {
            command = record_barriers(r, command, end);
            continue;
        }
        if (command->kind == TW_PACKED_READ_BACK)
            tw_rt_record_read_back(r, command->part.resource);
        else if (!tw_rt_is_idle(r->graph, command))
            tw_rt_record_fill(
                r, &command->part,
                tw_rt_current_clear(r->graph->build, command->value, command->clear_source),
                VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        command++;
    }
}

// What lasting resources hold from one frame to the next, and how history changes places.
#include "runtime/resources/lasting.h"

#include "runtime/resources/scales.h"
#include "runtime/state/calls.h"

void tw_rt_assign_objects(const tw_graph *graph) {
    for (uint32_t n = 0; n < graph->plan->lasting_count; n++) {
        const uint32_t i = graph->plan->lasting[n];
        const tw_packed_resource *packed = graph->plan->resources[i].packed;
        graph->placements[i].backing = graph->targets->objects[packed->object];
    }
}

void tw_rt_note_results(tw_graph *graph) {
    const uint64_t number = graph->frame.number;
    const uint32_t slot = tw_rt_result_slot(graph, number);
    graph->build->timed[slot] = (tw_rt_timed_frame){number, graph->plan};
    for (uint32_t n = 0; n < graph->plan->lasting_count; n++) {
        const uint32_t i = graph->plan->lasting[n];
        const tw_packed_resource *packed = graph->plan->resources[i].packed;
        tw_rt_backing *backing = graph->placements[i].backing;
        backing->layout = (VkImageLayout)packed->resting_layout;
        backing->filled = true;
        backing->history_for = packed->role == TW_PACKED_ROLE_HISTORY ? number + 2 : 0;
        if (packed->exported == TW_PACKED_EXPORT_HOST) {
            graph->targets->read_backs[packed->object].written[slot] = number + 1;
            graph->targets->read_backs[packed->object].extents[slot] = backing->extent;
        }
        // History and previous change places.
        if (packed->partner != TW_PACKED_NONE)
            graph->targets->objects[graph->plan->resources[packed->partner].packed->object] =
                backing;
    }
    graph->continues = true;
}

void tw_rt_forget_contents(tw_graph *graph) {
    tw_rt_acquire(&graph->plans_lock);
    for (uint32_t i = 0; i < graph->targets->object_count; i++) {
        tw_rt_backing *object = graph->targets->objects[i];
        if (!object)
            continue;
        object->layout = VK_IMAGE_LAYOUT_UNDEFINED;
        object->filled = false;
        object->history_for = 0;
    }
    tw_rt_release(&graph->plans_lock);
    graph->continues = false;
}

static bool needs_fill(const tw_graph *graph, const tw_packed_resource *packed,
                       const tw_rt_backing *backing) {
    switch (packed->role) {
    case TW_PACKED_ROLE_PERSISTENT:
        return !backing->filled;
    case TW_PACKED_ROLE_PREVIOUS:
        return backing->history_for != graph->frame.number + 1;
    case TW_PACKED_ROLE_CONSTANT: // another plan may have had another value in it
        return !graph->continues;
    default:
        return false;
    }
}

// Decides what must be done before the first step, to make true what the plan assumes.
static void plan_prologue(tw_graph *graph) {
    const uint32_t slot = tw_rt_result_slot(graph, graph->frame.number);
    graph->build->timed[slot].plan = NULL;
    graph->needs_prologue = !graph->continues;
    graph->frame.restarted = false;
    for (uint32_t n = 0; n < graph->plan->lasting_count; n++) {
        const uint32_t i = graph->plan->lasting[n];
        const tw_packed_resource *packed = graph->plan->resources[i].packed;
        tw_rt_placement *placement = &graph->placements[i];
        const tw_rt_backing *backing = placement->backing;
        placement->needs_fill = needs_fill(graph, packed, backing);
        placement->needs_layout = backing->image && packed->resting_layout &&
                                  backing->layout != (VkImageLayout)packed->resting_layout;
        graph->needs_prologue |= placement->needs_fill || placement->needs_layout;
        graph->frame.restarted |= placement->needs_fill && packed->role != TW_PACKED_ROLE_CONSTANT;
        graph->targets->read_backs[packed->object].written[slot] = 0;
    }
}

// It may run again, until a step is recorded.
static tw_result prepare_objects(tw_graph *graph) {
    tw_rt_plan_targets *targets = graph->plan->targets;
    if (graph->objects_need_resize)
        TW_RT_TRY(tw_rt_fit_objects(graph));
    if (!targets->framebuffers_arena)
        targets->framebuffers_arena = tw_rt_arena_create(&graph->device, graph->submitted);
    plan_prologue(graph);
    return targets->framebuffers_arena ? TW_RESULT_OK : TW_RESULT_OUT_OF_HOST_MEMORY;
}

tw_result tw_rt_prepare_lasting(tw_graph *graph) {
    const tw_result result = prepare_objects(graph);
    if (result != TW_RESULT_OK) {
        tw_rt_settle_objects(graph, false);
        graph->in_frame = false;
    }
    return result;
}

tw_result tw_rt_release_held_steps(tw_graph *graph) {
    if (!graph->in_frame || !graph->objects_need_resize || !tw_rt_try_enter(graph, TW_RT_CHANGING))
        return TW_RESULT_OK;
    bool touched = false;
    for (uint32_t i = 0; i < graph->frame.step_count; i++)
        touched |= graph->plan->recordings[i] != TW_RT_UNRECORDED;
    return tw_rt_leave(graph, TW_RT_CHANGING,
                       touched ? TW_RESULT_OK : tw_rt_prepare_lasting(graph));
}

// From one frame to the next: history, what lasting resources hold, and the constant ring.
//
// A frame's effects are noted only when it ends, since one that was never recorded has none.
#include "runtime/graph.h"
#include "runtime/targets.h"

void tw_rt_assign_objects(const tw_graph *graph) {
    for (uint32_t n = 0; n < graph->plan->lasting_count; n++) {
        const uint32_t i = graph->plan->lasting[n];
        const tw_packed_resource *packed = graph->plan->resources[i].packed;
        graph->placements[i].backing = graph->targets->objects[packed->object];
    }
}

static void note_results(tw_graph *graph) {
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

// Some steps of a failed frame may have been submitted, so nothing is known any more.
static void forget_contents(tw_graph *graph) {
    for (uint32_t i = 0; i < graph->targets->object_count; i++) {
        tw_rt_backing *object = graph->targets->objects[i];
        if (!object)
            continue;
        object->layout = VK_IMAGE_LAYOUT_UNDEFINED;
        object->filled = false;
        object->history_for = 0;
    }
    graph->continues = false;
}

void tw_rt_end_frame(tw_graph *graph) {
    if (!graph->in_frame)
        return;
    graph->in_frame = false;
    uint32_t touched = 0, recorded = 0;
    for (uint32_t i = 0; i < graph->frame.step_count; i++) {
        touched += graph->plan->recordings[i] != TW_RT_UNRECORDED;
        recorded += graph->plan->recordings[i] == TW_RT_RECORDED;
        graph->plan->recordings[i] = TW_RT_UNRECORDED;
    }
    graph->abandoned = recorded < graph->frame.step_count;
    graph->submitted += touched != 0;
    if (graph->needs_prologue)
        tw_rt_settle_objects(graph, touched != 0);
    if (touched == 0)
        return;
    if (graph->abandoned)
        forget_contents(graph);
    else
        note_results(graph);
}

void tw_rt_finish_frames(tw_graph *graph) {
    tw_rt_end_frame(graph);
    graph->finished = graph->submitted;
    tw_rt_destroy_finished(graph);
}

void tw_graph_idle(tw_graph *graph) {
    if (tw_rt_enter(graph, TW_RT_CHANGING, __func__) != TW_RESULT_OK)
        return;
    tw_rt_finish_frames(graph);
    tw_rt_leave(graph, TW_RT_CHANGING, TW_RESULT_OK);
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
    tw_rt_targets *targets = graph->targets;
    if (graph->objects_lag)
        TW_RT_TRY(tw_rt_fit_objects(graph));
    if (!targets->framebuffers_owner)
        targets->framebuffers_owner = tw_rt_owner_create(&graph->device, graph->submitted);
    plan_prologue(graph);
    return targets->framebuffers_owner ? TW_RESULT_OK : TW_RESULT_OUT_OF_HOST_MEMORY;
}

// A failure gives up the frame, of which nothing is recorded.
static tw_result prepare_or_give_up(tw_graph *graph) {
    const tw_result result = prepare_objects(graph);
    if (result != TW_RESULT_OK) {
        tw_rt_settle_objects(graph, false);
        graph->in_frame = false;
    }
    return result;
}

tw_result tw_rt_release_held_steps(tw_graph *graph) {
    if (!graph->in_frame || !graph->objects_lag || !tw_rt_try_enter(graph, TW_RT_CHANGING))
        return TW_RESULT_OK;
    bool touched = false;
    for (uint32_t i = 0; i < graph->frame.step_count; i++)
        touched |= graph->plan->recordings[i] != TW_RT_UNRECORDED;
    return tw_rt_leave(graph, TW_RT_CHANGING, touched ? TW_RESULT_OK : prepare_or_give_up(graph));
}

static tw_result begin_frame(tw_graph *graph) {
    tw_rt_end_frame(graph);
    const uint32_t in_flight = graph->desc.frames_in_flight;
    if (graph->submitted + 1 > graph->finished + in_flight)
        graph->finished = graph->submitted + 1 - in_flight;
    tw_rt_destroy_finished(graph);

    TW_RT_TRY(tw_rt_switch_plan(graph));
    TW_RT_TRY(tw_rt_apply_scales(graph));
    TW_RT_TRY(tw_rt_bind_imports(graph));
    graph->frame.number = graph->submitted;
    graph->frame.slot = (uint32_t)(graph->submitted % in_flight);
    graph->frame.last_abandoned = graph->abandoned;
    graph->ring_used = 0;
    graph->frame.extent = graph->targets->upright;
    graph->in_frame = true;
    tw_rt_assign_objects(graph);
    return prepare_or_give_up(graph);
}

tw_result tw_graph_begin_frame(tw_graph *graph, const tw_frame_info **info) {
    if (info)
        *info = NULL;
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_CHANGING, __func__));
    TW_RT_TRY(tw_rt_leave(graph, TW_RT_CHANGING, begin_frame(graph)));
    if (info)
        *info = &graph->frame;
    return TW_RESULT_OK;
}

tw_result tw_graph_allocate_constants(tw_graph *graph, size_t size, tw_constants *constants) {
    TW_RT_NEED(graph && constants);
    const VkDeviceSize room = graph->desc.constant_bytes;
    *constants = (tw_constants){0};
    if (!graph->in_frame)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_NO_FRAME, "tw_graph_allocate_constants");
    tw_rt_acquire(&graph->device.lock);
    const VkDeviceSize start = graph->ring_used;
    const bool fits = size <= room - start;
    if (fits)
        graph->ring_used += tw_rt_round_up(size, graph->ring_alignment);
    tw_rt_release(&graph->device.lock);
    if (!fits)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_NO_CONSTANTS, (unsigned)(room >> 10));
    const uint32_t offset = (uint32_t)(graph->frame.slot * room + start);
    *constants = (tw_constants){graph->ring.bytes + offset, graph->ring.buffer, offset};
    return TW_RESULT_OK;
}

VkBuffer tw_graph_constant_buffer(const tw_graph *graph) {
    return graph ? graph->ring.buffer : VK_NULL_HANDLE;
}

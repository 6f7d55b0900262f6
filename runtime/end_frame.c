// Ending a frame. Its effects are noted only then, since one that was never recorded has none.
#include "runtime/end_frame.h"

#include "runtime/resources/lasting.h"
#include "runtime/resources/scales.h"
#include "runtime/resources/targets.h"
#include "runtime/state/calls.h"
#include "runtime/state/retire.h"

void tw_rt_end_frame(tw_graph *graph) {
    if (!graph->in_frame)
        return;
    graph->in_frame = graph->takes_submissions = false;
    graph->last_timeline_value += graph->frame.submission_count;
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
        tw_rt_forget_contents(graph);
    else
        tw_rt_note_results(graph);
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

// A framebuffer may have views of several images, so all of them start again.
static void forget_bindings(tw_graph *graph, const tw_rt_plan *plan) {
    tw_rt_plan_targets *own = plan->targets;
    for (uint32_t i = 0; i < plan->packed->resources.count; i++) {
        if (own->placements[i].bound)
            own->placements[i].bound = own->placements[i].backing = NULL;
    }
    tw_rt_forget_framebuffers(graph, plan, own);
    tw_rt_retire(graph, own->bindings_arena);
    own->bindings_arena = NULL;
}

void tw_graph_forget_image(tw_graph *graph, VkImage image) {
    if (tw_rt_enter(graph, TW_RT_CHANGING, __func__) != TW_RESULT_OK)
        return;
    tw_rt_end_frame(graph);

    const tw_packed *pack = graph->build->pack;
    for (uint32_t i = 0; i < pack->resource_names.count; i++) {
        if (graph->build->imports[i].image == image)
            graph->build->imports[i].image = VK_NULL_HANDLE;
    }
    tw_rt_acquire(&graph->plans_lock);
    for (const tw_rt_plan *plan = graph->build->plans; plan; plan = plan->next) {
        if (plan->targets)
            forget_bindings(graph, plan);
    }
    tw_rt_release(&graph->plans_lock);
    graph->stamp++;
    tw_rt_leave(graph, TW_RT_CHANGING, TW_RESULT_OK);
}

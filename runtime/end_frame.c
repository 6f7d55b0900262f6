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
void tw_graph_forget_image(tw_graph *graph, VkImage image) {
    if (tw_rt_enter(graph, TW_RT_CHANGING, __func__) != TW_RESULT_OK)
        return;
    tw_rt_end_frame(graph);
    tw_rt_targets *targets = graph->targets;
    const tw_packed *pack = graph->build->pack;
    for (uint32_t i = 0; i < pack->resource_names.count; i++) {
        if (graph->build->imports[i].image == image)
            graph->build->imports[i].image = VK_NULL_HANDLE;
    }
    for (uint32_t i = 0; i < pack->resources.count; i++) {
        if (targets->resources[i].bound)
            targets->resources[i].bound = targets->resources[i].backing = NULL;
    }
    tw_rt_forget_framebuffers(targets);
    tw_rt_retire(graph, targets->bindings_arena);
    targets->bindings_arena = NULL;
    graph->stamp++;
    tw_rt_leave(graph, TW_RT_CHANGING, TW_RESULT_OK);
}

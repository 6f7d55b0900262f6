// Describing and recording a frame's submissions.
#include "runtime/record/handover.h"
#include "runtime/record/prologue.h"
#include "runtime/record/steps.h"
#include "runtime/resources/lanes.h"
#include "runtime/state/calls.h"

static tw_result check_index(const tw_graph *graph, uint32_t index, const char *action) {
    const tw_rt_host *host = tw_rt_host_of(graph);
    if (!graph->in_frame)
        return tw_rt_fail(host, TW_RT_NO_FRAME, action);
    if (index >= graph->frame.submission_count)
        return tw_rt_fail(host, TW_RT_BAD_SUBMISSION, graph->frame.submission_count, index);
    return TW_RESULT_OK;
}

static uint32_t present_submission(const tw_graph *graph) {
    return graph->frame.has_intermediate ? graph->frame.submission_count - 1
                                         : graph->plan->lanes->present_submission;
}

tw_result tw_graph_submission(const tw_graph *graph, uint32_t index, tw_submission_info *info) {
    TW_RT_NEED(graph);
    TW_RT_TRY(check_index(graph, index, __func__));
    const tw_rt_plan *plan = graph->plan;
    tw_submission_info ours = {.waits_for_present = plan->present != TW_PACKED_NONE,
                               .step_count = plan->packed->steps.count,
                               .steps = plan->step_numbers};
    if (plan->lanes) {
        const tw_lane_submission *planned = &plan->lanes->planned.submissions[index];
        ours.queue = planned->lane == TW_ASYNC_LANE ? TW_QUEUE_ASYNC : TW_QUEUE_MAIN;
        if (planned->waits_for != TW_LANE_NONE)
            ours.wait_value = graph->last_timeline_value + planned->waits_for + 1;
        if (planned->signals)
            ours.signal_value = graph->last_timeline_value + index + 1;
        ours.waits_for_present &= index == present_submission(graph);
        ours.step_count = plan->lanes->submissions[index].step_count;
        ours.steps = plan->lanes->submissions[index].steps;
    }
    return tw_rt_write_struct(tw_rt_host_of(graph), info, &ours, sizeof ours, "tw_submission_info");
}

static void mark_steps(const tw_graph *graph, tw_rt_recording recording) {
    for (uint32_t i = 0; i < graph->frame.step_count; i++)
        graph->plan->recordings[i] = recording;
}

// A step's commands may be in several submissions. So the first submission to be taken begins every
// step, and none is recorded until all submissions are. The caller holds the device's lock.
static bool take(tw_graph *graph, uint32_t index) {
    tw_rt_submission *submissions = graph->plan->lanes->submissions;
    if (!graph->takes_submissions) {
        for (uint32_t i = 0; i < graph->frame.step_count; i++)
            if (graph->plan->recordings[i] != TW_RT_UNRECORDED)
                return false;
        mark_steps(graph, TW_RT_FAILED);
        for (uint32_t i = 0; i < graph->frame.submission_count; i++)
            submissions[i].is_taken = false;
        graph->takes_submissions = true;
        graph->recorded_submissions = 0;
    }
    const bool was_free = !submissions[index].is_taken;
    submissions[index].is_taken = true;
    return was_free;
}

static tw_result record_job(tw_rt_recorder *r, tw_lane_job job) {
    switch (job.kind) {
    case TW_JOB_OPENING:
        return r->graph->needs_prologue ? tw_rt_record_prologue(r) : TW_RESULT_OK;
    case TW_JOB_EARLY:
        return tw_rt_record_split_commands(r, job.step);
    case TW_JOB_STEP:
        return tw_rt_record_step(r, job.step);
    default:
        return tw_rt_record_closing(r);
    }
}

static tw_result record_submission(tw_graph *graph, VkCommandBuffer commands, uint32_t index) {
    TW_RT_TRY(check_index(graph, index, "recording"));
    if (!graph->plan->lanes || !commands)
        return tw_graph_record(graph, commands);
    tw_rt_acquire(&graph->device.lock);
    const bool taken = take(graph, index);
    tw_rt_release(&graph->device.lock);
    if (!taken)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_SUBMISSION_TWICE, index);

    const tw_lane_submission *planned = &graph->plan->lanes->planned.submissions[index];
    tw_rt_recorder r;
    tw_rt_start_recorder(&r, graph, commands,
                         index < present_submission(graph) ? 0 : graph->frame.step_count);
    r.is_async = planned->lane == TW_ASYNC_LANE;
    tw_rt_record_transfers(&r, index, true);
    for (uint32_t i = 0; i < planned->job_count; i++)
        TW_RT_TRY(record_job(&r, planned->jobs[i]));
    tw_rt_record_transfers(&r, index, false);

    tw_rt_acquire(&graph->device.lock);
    if (++graph->recorded_submissions == graph->frame.submission_count)
        mark_steps(graph, TW_RT_RECORDED);
    tw_rt_release(&graph->device.lock);
    return TW_RESULT_OK;
}

tw_result tw_graph_record_submission(tw_graph *graph, VkCommandBuffer commands, uint32_t index) {
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_RECORDING, "recording"));
    return tw_rt_leave(graph, TW_RT_RECORDING, record_submission(graph, commands, index));
}

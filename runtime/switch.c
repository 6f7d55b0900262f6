#include "runtime/switch.h"

#include "runtime/held_plans.h"
#include "runtime/pipelines/serve.h"
#include "runtime/prepare.h"
#include "runtime/resources/lanes.h"
#include "runtime/resources/lasting.h"
#include "runtime/resources/targets.h"
#include "runtime/resources/turning.h"
#include "runtime/resources/viewports.h"

void tw_rt_use_plan(tw_graph *graph, tw_rt_plan *plan) {
    graph->plan = plan;
    graph->placements = plan->targets->placements;
    graph->continues = false;
    plan->full->last_run = ++graph->stamp;
    graph->frame.generation++;
    graph->frame.step_count = tw_rt_max(plan->packed->steps.count, 1);
    graph->frame.submission_count = plan->lanes ? plan->lanes->planned.submission_count : 1;
    graph->frame.first_present_step = plan->first_present_step;
    graph->frame.present_wait_stages = plan->present_wait_stages;
    graph->frame.has_intermediate = tw_rt_has_intermediate(graph->targets->turn, plan);
    if (graph->frame.has_intermediate) {
        graph->frame.first_present_step = graph->frame.step_count - 1;
        graph->frame.present_wait_stages = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    }
    graph->temporaries_need_resize = graph->objects_need_resize = true;
    tw_rt_use_forms(graph->build, plan);
    tw_rt_assign_objects(graph);
    tw_rt_lay_out_plan(graph);
}

void tw_rt_take_up_plans(tw_graph *graph) {
    tw_rt_build *build = graph->build;
    tw_rt_acquire(&graph->plans_lock);
    const bool has_news = build->has_news;
    build->has_news = false;
    tw_rt_release(&graph->plans_lock);
    if (!has_news)
        return;
    if (tw_rt_adopt_arrivals(build))
        tw_rt_use_plan(graph, graph->plan);

    // While a background call is making images, the rest waits for a later frame.
    const bool may_free = tw_rt_try_acquire(&graph->memory_lock);
    if (may_free)
        tw_rt_sweep_plans(build, false);
    tw_rt_acquire(&graph->plans_lock);
    if (may_free)
        tw_rt_retire_unheld_objects(graph->targets);
    else
        build->has_news = true;
    tw_rt_release(&graph->plans_lock);
    if (may_free)
        tw_rt_release(&graph->memory_lock);
}

static void stop_running(tw_graph *graph, tw_rt_plan *plan) {
    tw_rt_acquire(&graph->plans_lock);
    plan->is_running = false;
    tw_rt_drop_if_released(graph->build, plan);
    tw_rt_release(&graph->plans_lock);
}

tw_result tw_rt_switch_plan(tw_graph *graph) {
    tw_rt_plan *old = graph->plan, *wanted;
    TW_RT_TRY(tw_rt_claim_wanted_plan(graph->build, &wanted));
    if (wanted != old) {
        const tw_result result = tw_rt_connect_objects(graph->targets, wanted, wanted->targets);
        stop_running(graph, result == TW_RESULT_OK ? old : wanted);
        TW_RT_TRY(result);
        tw_rt_use_plan(graph, wanted);
    }
    graph->build->switch_waits = false;
    return TW_RESULT_OK;
}

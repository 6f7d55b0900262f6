// What the application may ask of a graph as a whole: its passes, steps and statistics.
#include "runtime/state/graph.h"

const tw_pass_info *tw_graph_pass(const tw_graph *graph, tw_pass_id pass) {
    const uint32_t name =
        graph ? tw_packed_find_pass_name(graph->build->pack, pass) : TW_PACKED_NONE;
    const tw_rt_pass *found = name == TW_PACKED_NONE ? NULL : graph->plan->pass_by_name[name];
    return found ? &found->info : NULL;
}

const tw_step_info *tw_graph_step(const tw_graph *graph, uint32_t step) {
    return graph && step < graph->plan->packed->steps.count ? &graph->plan->steps[step].info : NULL;
}

tw_result tw_graph_get_statistics(const tw_graph *graph, tw_graph_statistics *statistics) {
    TW_RT_NEED(graph);
    const tw_rt_targets *targets = graph->targets;
    tw_graph_statistics ours = {
        .backend = graph->device.dynamic_rendering ? TW_BACKEND_DYNAMIC : TW_BACKEND_RENDER_PASS,
    };
    if (graph->device.local_read.is_on)
        ours.backend = TW_BACKEND_LOCAL_READ;
    tw_rt_lock *lock = (tw_rt_lock *)&graph->device.lock;
    tw_rt_acquire(lock);
    ours.compiled_pipelines = graph->compiled_pipelines;
    ours.missed_variants = graph->missed_variants;
    tw_rt_release(lock);
    lock = (tw_rt_lock *)&graph->plans_lock;
    tw_rt_acquire(lock);
    ours.shared_bytes = targets->heaps->shared_bytes;
    ours.lazy_bytes = targets->heaps->lazy_bytes;
    ours.made_plans = graph->made_plans;
    for (const tw_rt_plan *plan = graph->build->plans; plan; plan = plan->next)
        ours.held_plans += plan->full == plan;
    for (uint32_t i = 0; i < targets->object_count; i++) {
        ours.lasting_bytes += targets->objects[i] ? targets->objects[i]->allocation->needs.size : 0;
        ours.lasting_bytes += targets->spares[i] ? targets->spares[i]->needs.size : 0;
    }
    tw_rt_release(lock);
    return tw_rt_write_struct(tw_rt_host_of(graph), statistics, &ours, sizeof ours,
                              "tw_graph_statistics");
}

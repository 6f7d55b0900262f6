// Calls that are under way. A callback that resized the graph, or began a frame, would destroy what
// its caller is using.
#include "runtime/state/calls.h"

bool tw_rt_try_enter(tw_graph *graph, tw_rt_call kind) {
    const uint32_t *calls = graph->calls;
    tw_rt_acquire(&graph->device.lock);
    const bool allowed =
        kind == TW_RT_BACKGROUND ||
        (!calls[TW_RT_CHANGING] && (kind == TW_RT_RECORDING || !calls[TW_RT_RECORDING]));
    graph->calls[kind] += allowed;
    tw_rt_release(&graph->device.lock);
    return allowed;
}

tw_result tw_rt_enter(tw_graph *graph, tw_rt_call kind, const char *function) {
    TW_RT_NEED(graph);
    return tw_rt_try_enter(graph, kind)
               ? TW_RESULT_OK
               : tw_rt_fail(tw_rt_host_of(graph), TW_RT_INSIDE_CALL, function);
}

tw_result tw_rt_leave(tw_graph *graph, tw_rt_call kind, tw_result result) {
    tw_rt_acquire(&graph->device.lock);
    graph->calls[kind]--;
    tw_rt_release(&graph->device.lock);
    return result;
}

tw_result tw_rt_require_unused_build(tw_graph *graph) {
    tw_rt_acquire(&graph->device.lock);
    const bool used = graph->calls[TW_RT_BACKGROUND];
    tw_rt_release(&graph->device.lock);
    return used ? tw_rt_fail(tw_rt_host_of(graph), TW_RT_BUILD_IN_USE) : TW_RESULT_OK;
}

// The query pool that times steps, and reading it.
#include "runtime/record/timestamps.h"

tw_result tw_rt_create_timestamps(const tw_graph *graph, tw_rt_plan *plan) {
    if (!(graph->desc.flags & TW_GRAPH_TIMESTAMPS) || plan->packed->steps.count == 0)
        return TW_RESULT_OK;
    const VkPhysicalDeviceProperties *properties = &graph->device.adapter.properties;
    if (!properties->limits.timestampComputeAndGraphics)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_NO_FEATURE, properties->deviceName,
                          "timestampComputeAndGraphics");
    const VkQueryPoolCreateInfo info = {
        VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = 2 * plan->packed->steps.count * (graph->desc.frames_in_flight + 1),
    };
    return tw_rt_create(plan->arena, &info, "timestamps", &plan->timestamps);
}

tw_result tw_graph_step_time(const tw_graph *graph, uint32_t step, double *milliseconds) {
    TW_RT_NEED(graph && milliseconds);
    const tw_rt_device *device = &graph->device;
    const tw_rt_build *build = graph->build;
    if (!graph->plan->timestamps)
        return tw_rt_fail(&device->host, TW_RT_BAD_ARGUMENT, "times need TW_GRAPH_TIMESTAMPS");
    if (step >= graph->plan->packed->steps.count)
        return tw_rt_fail(&device->host, TW_RT_BAD_STEPS, graph->plan->packed->steps.count, 1,
                          step);
    const uint64_t number = graph->finished - 1;
    const tw_rt_timed_frame *timed = &build->timed[tw_rt_result_slot(graph, number)];
    if (timed->plan != graph->plan || timed->number != number)
        return TW_RESULT_NOT_READY;

    uint64_t ticks[2];
    const VkResult result = device->GetQueryPoolResults(
        device->handle, graph->plan->timestamps, tw_rt_first_query(graph, number, step), 2,
        sizeof ticks, ticks, sizeof *ticks, VK_QUERY_RESULT_64_BIT);
    TW_RT_TRY(tw_rt_check(&device->host, result, "vkGetQueryPoolResults", "timestamps"));
    if (result != VK_SUCCESS || ticks[1] < ticks[0]) // the counter may have wrapped
        return TW_RESULT_NOT_READY;
    *milliseconds =
        (double)(ticks[1] - ticks[0]) * device->adapter.properties.limits.timestampPeriod / 1e6;
    return TW_RESULT_OK;
}

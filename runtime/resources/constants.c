// The constant ring: a part for each frame in flight, handed out from its start.
#include "runtime/resources/constants.h"

#define RING_PADDING 65536u // so that a descriptor's range fits at the last offset

tw_result tw_rt_create_constant_ring(tw_graph *graph) {
    const VkPhysicalDeviceLimits *limits = &graph->device.adapter.properties.limits;
    graph->ring_alignment =
        tw_rt_round_up(tw_rt_round_up(16, limits->minUniformBufferOffsetAlignment),
                       limits->minStorageBufferOffsetAlignment);
    graph->desc.constant_bytes = tw_rt_round_up(graph->desc.constant_bytes, graph->ring_alignment);
    const VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
        VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
        VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
    return tw_rt_create_mapped_buffer(
        graph->arena, graph->desc.constant_bytes * graph->desc.frames_in_flight + RING_PADDING,
        usage, TW_RT_TO_DEVICE, "constants", &graph->ring);
}

tw_result tw_graph_allocate_constants(tw_graph *graph, size_t size, tw_constants *constants) {
    TW_RT_NEED(graph && constants);
    const VkDeviceSize capacity = graph->desc.constant_bytes;
    *constants = (tw_constants){0};
    if (!graph->in_frame)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_NO_FRAME, "tw_graph_allocate_constants");
    tw_rt_acquire(&graph->device.lock);
    const VkDeviceSize start = graph->ring_used;
    const bool fits = size <= capacity - start;
    if (fits)
        graph->ring_used += tw_rt_round_up(size, graph->ring_alignment);
    tw_rt_release(&graph->device.lock);
    if (!fits)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_NO_CONSTANTS, (unsigned)(capacity >> 10));
    const uint32_t offset = (uint32_t)(graph->frame.slot * capacity + start);
    *constants = (tw_constants){graph->ring.bytes + offset, graph->ring.buffer, offset};
    return TW_RESULT_OK;
}

VkBuffer tw_graph_constant_buffer(const tw_graph *graph) {
    return graph ? graph->ring.buffer : VK_NULL_HANDLE;
}

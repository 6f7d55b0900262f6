// Making one image or buffer.
#ifndef TW_RUNTIME_RESOURCES_BACKINGS_H
#define TW_RUNTIME_RESOURCES_BACKINGS_H

#include "runtime/state/graph.h"

// Creates the resource's image or buffer, with no memory yet.
tw_result tw_rt_create_backing(tw_rt_arena *arena, const tw_rt_resource *resource,
                               VkExtent3D extent, tw_rt_backing **made,
                               VkMemoryRequirements *requirements);

tw_result tw_rt_bind_backing(const tw_rt_backing *backing, const tw_device_memory *memory,
                             const char *name);
tw_result tw_rt_create_allocation(tw_graph *graph, uint64_t created, VkMemoryRequirements needs,
                                  uint32_t type, const tw_rt_resource *resource,
                                  tw_rt_allocation **made);

// It gets memory of its own if the allocation is NULL, or doesn't suit it.
tw_result tw_rt_create_in_allocation(tw_rt_arena *arena, const tw_rt_resource *resource,
                                     VkExtent3D extent, tw_rt_allocation *allocation,
                                     tw_rt_backing **made);

// Against the device's limits on the range of a descriptor.
tw_result tw_rt_check_buffer_bytes(const tw_rt_host *listener, const tw_rt_adapter *adapter,
                                   const tw_rt_resource *resource, VkDeviceSize bytes);

#endif

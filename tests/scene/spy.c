#include "tests/scene/spy.h"

#include <stdbool.h>
#include <string.h>

#define SLOTS 8

// A handle and an offset.
typedef struct binding {
    const void *handle;
    VkDeviceSize offset;
} binding;

spy_faults spy_fault;
static spy_counts counts;
static struct {
    binding pipeline, indices, sets[SLOTS], vertices[SLOTS];
    uint8_t constants[128];
    uint32_t constant_bytes;
} bound;

static bool replace(binding *slot, const void *handle, VkDeviceSize offset) {
    bool differs = slot->handle != handle || slot->offset != offset;
    *slot = (binding){handle, offset};
    return differs;
}

static VKAPI_ATTR void VKAPI_CALL begin_render_pass(VkCommandBuffer commands,
                                                    const VkRenderPassBeginInfo *info,
                                                    VkSubpassContents contents) {
    memset(&bound, 0, sizeof bound);
    vkCmdBeginRenderPass(commands, info, contents);
}

static VKAPI_ATTR void VKAPI_CALL next_subpass(VkCommandBuffer commands,
                                               VkSubpassContents contents) {
    memset(&bound, 0, sizeof bound);
    vkCmdNextSubpass(commands, contents);
}

static VKAPI_ATTR void VKAPI_CALL bind_pipeline(VkCommandBuffer commands, VkPipelineBindPoint point,
                                                VkPipeline pipeline) {
    counts.pipeline_binds++;
    counts.repeats += !replace(&bound.pipeline, pipeline, 0);
    vkCmdBindPipeline(commands, point, pipeline);
}

static VKAPI_ATTR void VKAPI_CALL bind_sets(VkCommandBuffer commands, VkPipelineBindPoint point,
                                            VkPipelineLayout layout, uint32_t first, uint32_t count,
                                            const VkDescriptorSet *sets, uint32_t offset_count,
                                            const uint32_t *offsets) {
    counts.set_binds++;
    for (uint32_t i = 0; i < count; i++)
        counts.repeats += !replace(&bound.sets[first + i], sets[i], offset_count ? *offsets : 0);
    vkCmdBindDescriptorSets(commands, point, layout, first, count, sets, offset_count, offsets);
}

static VKAPI_ATTR void VKAPI_CALL bind_vertices(VkCommandBuffer commands, uint32_t first,
                                                uint32_t count, const VkBuffer *buffers,
                                                const VkDeviceSize *offsets) {
    counts.buffer_binds++;
    for (uint32_t i = 0; i < count; i++)
        counts.repeats += !replace(&bound.vertices[first + i], buffers[i], offsets[i]);
    vkCmdBindVertexBuffers(commands, first, count, buffers, offsets);
}

static VKAPI_ATTR void VKAPI_CALL bind_indices(VkCommandBuffer commands, VkBuffer buffer,
                                               VkDeviceSize offset, VkIndexType type) {
    counts.buffer_binds++;
    counts.repeats += !replace(&bound.indices, buffer, offset);
    vkCmdBindIndexBuffer(commands, buffer, offset, type);
}

static VKAPI_ATTR void VKAPI_CALL push(VkCommandBuffer commands, VkPipelineLayout layout,
                                       VkShaderStageFlags stages, uint32_t offset, uint32_t size,
                                       const void *values) {
    counts.pushes++;
    if (offset + size > bound.constant_bytes)
        bound.constant_bytes = offset + size;
    else
        counts.repeats += memcmp(bound.constants + offset, values, size) == 0;
    memcpy(bound.constants + offset, values, size);
    vkCmdPushConstants(commands, layout, stages, offset, size, values);
}

static VKAPI_ATTR void VKAPI_CALL draw(VkCommandBuffer commands, uint32_t indices,
                                       uint32_t instances, uint32_t first_index,
                                       int32_t first_vertex, uint32_t first_instance) {
    counts.draws++;
    vkCmdDrawIndexed(commands, indices, instances, first_index, first_vertex, first_instance);
}

static VKAPI_ATTR VkResult VKAPI_CALL compile(VkDevice device, VkPipelineCache cache,
                                              uint32_t count,
                                              const VkGraphicsPipelineCreateInfo *infos,
                                              const VkAllocationCallbacks *allocator,
                                              VkPipeline *pipelines) {
    counts.compiled_pipelines += count;
    if (spy_fault.compiling)
        return spy_fault.compiling;
    return vkCreateGraphicsPipelines(device, cache, count, infos, allocator, pipelines);
}

static VKAPI_ATTR void VKAPI_CALL destroy_buffer(VkDevice device, VkBuffer buffer,
                                                 const VkAllocationCallbacks *allocator) {
    counts.destroyed_buffers++;
    vkDestroyBuffer(device, buffer, allocator);
}

static VKAPI_ATTR void VKAPI_CALL describe_memory(VkPhysicalDevice device,
                                                  VkPhysicalDeviceMemoryProperties *memory) {
    vkGetPhysicalDeviceMemoryProperties(device, memory);
    for (uint32_t i = 0; i < memory->memoryTypeCount; i++)
        memory->memoryTypes[i].propertyFlags &= ~spy_fault.lacking_memory;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_loader(VkDevice device, const char *name) {
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } watched[] = {
        {"vkCmdBeginRenderPass", (PFN_vkVoidFunction)begin_render_pass},
        {"vkCmdNextSubpass", (PFN_vkVoidFunction)next_subpass},
        {"vkCmdBindPipeline", (PFN_vkVoidFunction)bind_pipeline},
        {"vkCmdBindDescriptorSets", (PFN_vkVoidFunction)bind_sets},
        {"vkCmdBindVertexBuffers", (PFN_vkVoidFunction)bind_vertices},
        {"vkCmdBindIndexBuffer", (PFN_vkVoidFunction)bind_indices},
        {"vkCmdPushConstants", (PFN_vkVoidFunction)push},
        {"vkCmdDrawIndexed", (PFN_vkVoidFunction)draw},
        {"vkCreateGraphicsPipelines", (PFN_vkVoidFunction)compile},
        {"vkDestroyBuffer", (PFN_vkVoidFunction)destroy_buffer},
    };
    for (size_t i = 0; i < sizeof watched / sizeof *watched; i++)
        if (strcmp(name, watched[i].name) == 0)
            return watched[i].function;
    return vkGetDeviceProcAddr(device, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL spy_loader(VkInstance instance, const char *name) {
    if (strcmp(name, "vkGetPhysicalDeviceMemoryProperties") == 0)
        return (PFN_vkVoidFunction)describe_memory;
    return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)device_loader
                                                    : vkGetInstanceProcAddr(instance, name);
}

spy_counts spy_take_counts(void) {
    spy_counts taken = counts;
    counts = (spy_counts){0};
    return taken;
}

#include "tests/threads/driver.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(misc-unused-parameters)

#define OBJECT_BYTES (1 << 18)

void *driver_handle(void) {
    static char handles[1 << 20];
    static atomic_uint count;
    return &handles[atomic_fetch_add_explicit(&count, 1, memory_order_relaxed) % sizeof handles];
}

static VkResult create(VkDevice device, const void *info, const void *allocator, void **made) {
    *made = driver_handle();
    return VK_SUCCESS;
}

static VkResult create_pipeline(VkDevice device, VkPipelineCache cache, uint32_t count,
                                const void *info, const void *allocator, void **made) {
    return create(device, info, allocator, made);
}

static VkResult allocate_sets(VkDevice device, const VkDescriptorSetAllocateInfo *info,
                              VkDescriptorSet *sets) {
    for (uint32_t i = 0; i < info->descriptorSetCount; i++)
        sets[i] = driver_handle();
    return VK_SUCCESS;
}

static VkResult allocate_commands(VkDevice device, const VkCommandBufferAllocateInfo *info,
                                  VkCommandBuffer *buffers) {
    for (uint32_t i = 0; i < info->commandBufferCount; i++)
        buffers[i] = driver_handle();
    return VK_SUCCESS;
}

// Vulkan forbids two threads to use one command buffer at once, and this write would show it.
static VkResult touch(VkCommandBuffer commands) {
    ++*(char *)commands;
    return VK_SUCCESS;
}

static void get_requirements(VkDevice device, const void *handle, VkMemoryRequirements *needs) {
    *needs = (VkMemoryRequirements){OBJECT_BYTES, 256, UINT32_MAX};
}

static VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo *info,
                                const void *allocator, void **made) {
    *made = malloc(OBJECT_BYTES);
    return *made ? VK_SUCCESS : VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

static void free_memory(VkDevice device, void *memory, const void *allocator) {
    free(memory);
}

static VkResult map_memory(VkDevice device, void *memory, VkDeviceSize offset, VkDeviceSize size,
                           VkMemoryMapFlags flags, void **bytes) {
    *bytes = memory;
    return VK_SUCCESS;
}

static VkResult get_times(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                          size_t size, void *data, VkDeviceSize stride, VkQueryResultFlags flags) {
    memset(data, 0, size);
    return VK_SUCCESS;
}

// The caller cleans up the arguments, so this stands in for any other function.
static VkResult succeed(void) {
    return VK_SUCCESS;
}

static PFN_vkVoidFunction find_on_device(VkDevice device, const char *name) {
    static const struct {
        const char *part;
        PFN_vkVoidFunction function;
    } entries[] = {
        {"Pipelines", (PFN_vkVoidFunction)create_pipeline},
        {"vkCreate", (PFN_vkVoidFunction)create},
        {"AllocateDescriptorSets", (PFN_vkVoidFunction)allocate_sets},
        {"AllocateCommandBuffers", (PFN_vkVoidFunction)allocate_commands},
        {"CommandBuffer", (PFN_vkVoidFunction)touch},
        {"vkCmd", (PFN_vkVoidFunction)touch},
        {"MemoryRequirements", (PFN_vkVoidFunction)get_requirements},
        {"AllocateMemory", (PFN_vkVoidFunction)allocate_memory},
        {"FreeMemory", (PFN_vkVoidFunction)free_memory},
        {"MapMemory", (PFN_vkVoidFunction)map_memory},
        {"QueryPoolResults", (PFN_vkVoidFunction)get_times},
    };
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++)
        if (strstr(name, entries[i].part))
            return entries[i].function;
    return (PFN_vkVoidFunction)succeed;
}

static PFN_vkVoidFunction find_on_instance(VkInstance instance, const char *name) {
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)find_on_device;
    if (strstr(name, "DebugUtils"))
        return (PFN_vkVoidFunction)succeed;
    return fake_adapter().loader(instance, name);
}

// NOLINTEND(misc-unused-parameters)

tw_graph_desc driver_graph_desc(const tw_pack *pack) {
    tw_graph_desc desc = fake_graph_desc(pack);
    desc.loader = find_on_instance;
    return desc;
}

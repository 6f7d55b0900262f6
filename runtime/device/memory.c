// Choosing, allocating and binding device memory.
#include "runtime/device/memory.h"

#define LOCAL VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
#define MAPPED (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

bool tw_rt_find_memory_type(const tw_rt_device *device, uint32_t allowed_types,
                            VkMemoryPropertyFlags properties, uint32_t *type) {
    const VkPhysicalDeviceMemoryProperties *memory = &device->adapter.memory;
    // Vulkan lists the plainest of the types that have some properties first.
    for (*type = 0; *type < memory->memoryTypeCount; ++*type) {
        if (allowed_types >> *type & 1 &&
            (memory->memoryTypes[*type].propertyFlags & properties) == properties)
            return true;
    }
    return false;
}

tw_result tw_rt_choose_memory(const tw_rt_device *device, uint32_t allowed_types,
                              tw_rt_memory_use use, const char *name, uint32_t *type) {
    static const VkMemoryPropertyFlags wishes[][3] = {
        [TW_RT_ON_DEVICE] = {LOCAL, LOCAL, 0},
        [TW_RT_ON_TILE] = {VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT, LOCAL, 0},
        [TW_RT_TO_DEVICE] = {MAPPED | LOCAL, MAPPED, MAPPED},
        [TW_RT_TO_HOST] = {MAPPED | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, MAPPED, MAPPED},
    };
    for (uint32_t rank = 0; rank < TW_RT_COUNT(wishes[use]); rank++) {
        if (tw_rt_find_memory_type(device, allowed_types, wishes[use][rank], type))
            return TW_RESULT_OK;
    }
    return tw_rt_fail(&device->host, TW_RT_NO_MEMORY_TYPE, name);
}

tw_result tw_rt_allocate_memory(tw_rt_arena *arena, VkMemoryRequirements requirements,
                                uint32_t type, bool addressed, const char *name,
                                tw_device_memory *memory) {
    return tw_rt_allocate_from_heap(arena, requirements, type, false, addressed, false, name,
                                    memory);
}

tw_result tw_rt_bind_memory(const tw_rt_device *device, VkImage image, VkBuffer buffer,
                            const tw_device_memory *memory, const char *name) {
    const VkResult result =
        image ? device->BindImageMemory(device->handle, image, memory->memory, memory->offset)
              : device->BindBufferMemory(device->handle, buffer, memory->memory, memory->offset);
    return tw_rt_check(&device->host, result, image ? "vkBindImageMemory" : "vkBindBufferMemory",
                       name);
}

// A graphics card may let the host map only 256 MiB of its own memory, which the engine can fill.
static tw_result allocate_mapped(tw_rt_arena *arena, VkMemoryRequirements requirements,
                                 tw_rt_memory_use use, const char *name, tw_device_memory *memory) {
    const VkPhysicalDeviceMemoryProperties *all = &arena->device->adapter.memory;
    tw_result result = TW_RESULT_NOT_READY;
    for (uint32_t allowed = requirements.memoryTypeBits, type; result == TW_RESULT_NOT_READY;) {
        TW_RT_TRY(tw_rt_choose_memory(arena->device, allowed, use, name, &type));
        uint32_t elsewhere = 0;
        for (uint32_t i = 0; i < all->memoryTypeCount; i++) {
            if (all->memoryTypes[i].heapIndex != all->memoryTypes[type].heapIndex &&
                (all->memoryTypes[i].propertyFlags & MAPPED) == MAPPED)
                elsewhere |= 1u << i;
        }
        allowed &= elsewhere;
        result = tw_rt_allocate_from_heap(arena, requirements, type, true, false, allowed != 0,
                                          name, memory);
    }
    return result;
}

tw_result tw_rt_create_mapped_buffer(tw_rt_arena *arena, VkDeviceSize size,
                                     VkBufferUsageFlags usage, tw_rt_memory_use use,
                                     const char *name, tw_rt_mapped_buffer *mapped) {
    const tw_rt_device *device = arena->device;
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    TW_RT_SHARE(device, info);
    TW_RT_TRY(tw_rt_create(arena, &info, name, &mapped->buffer));
    VkMemoryRequirements requirements;
    device->GetBufferMemoryRequirements(device->handle, mapped->buffer, &requirements);
    tw_device_memory memory;
    TW_RT_TRY(allocate_mapped(arena, requirements, use, name, &memory));
    mapped->bytes = memory.mapped;
    return tw_rt_bind_memory(device, VK_NULL_HANDLE, mapped->buffer, &memory, name);
}

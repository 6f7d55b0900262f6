#include "allocator.h"

static VkResult allocate(void *user, const VkMemoryRequirements *requirements, uint32_t type,
                         bool map, tw_device_memory *memory) {
    VmaAllocator allocator = user;
    VmaAllocationCreateInfo wanted = {.flags = map ? VMA_ALLOCATION_CREATE_MAPPED_BIT : 0,
                                      .memoryTypeBits = 1u << type};
    // Attachments that stay on a phone's tile should not reserve one of VMA's large blocks.
    VkMemoryPropertyFlags properties;
    vmaGetMemoryTypeProperties(allocator, type, &properties);
    if (properties & VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT)
        wanted.flags |= VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT;

    VmaAllocation allocation;
    VmaAllocationInfo got;
    VkResult result = vmaAllocateMemory(allocator, requirements, &wanted, &allocation, &got);
    if (result == VK_SUCCESS)
        *memory = (tw_device_memory){got.deviceMemory, got.offset, got.pMappedData, allocation};
    return result;
}

static void release(void *user, const tw_device_memory *memory) {
    vmaFreeMemory(user, memory->handle);
}

void use_allocator(tw_graph_desc *desc, VmaAllocator allocator) {
    desc->allocate_memory = allocate;
    desc->free_memory = release;
    desc->memory_user = allocator;
}

VmaAllocatorCreateFlags allocator_flags(const VkDeviceCreateInfo *device) {
    VkBool32 addresses = VK_FALSE;
    for (const VkBaseInStructure *link = device->pNext; link; link = link->pNext) {
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES)
            addresses = ((const VkPhysicalDeviceVulkan12Features *)link)->bufferDeviceAddress;
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES)
            addresses =
                ((const VkPhysicalDeviceBufferDeviceAddressFeatures *)link)->bufferDeviceAddress;
    }
    return addresses ? VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT : 0;
}

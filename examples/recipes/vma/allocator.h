// Gives a graph its device memory from the Vulkan Memory Allocator. See docs/recipes/vma.md.
#ifndef RECIPES_VMA_ALLOCATOR_H
#define RECIPES_VMA_ALLOCATOR_H

#include <tilewright/tilewright.h>
#include <vk_mem_alloc.h>

// Add these to the flags of your allocator. Call it after tw_pack_prepare_device.
VmaAllocatorCreateFlags allocator_flags(const VkDeviceCreateInfo *device);

// Call it before tw_graph_create. The allocator must outlive the graph.
void use_allocator(tw_graph_desc *desc, VmaAllocator allocator);

#endif

// Allocation callbacks that count, and can fail.
#ifndef TW_TESTS_RUNTIME_HEAP_H
#define TW_TESTS_RUNTIME_HEAP_H

#include <stdatomic.h>
#include <vulkan/vulkan_core.h>

typedef struct counted_heap {
    atomic_long allocations, live_blocks, live_bytes;
    long failing; // the allocation, from 1, that fails; or 0
} counted_heap;
extern counted_heap heap;
extern const VkAllocationCallbacks counted_allocator;

#endif

#include "tests/runtime/heap.h"

#include <stdlib.h>
#include <string.h>

#define BLOCK_HEADER 256 // keeps the size, and every alignment that a driver asks for
#define MAX_BLOCK (64 << 20)

#ifdef _WIN32
#define posix_memalign(block, alignment, size) (!(*(block) = _aligned_malloc(size, alignment)))
#define free _aligned_free
#endif

counted_heap heap;

static size_t *size_of(void *memory) {
    return (size_t *)((char *)memory - BLOCK_HEADER);
}

static void *VKAPI_CALL allocate(void *user, size_t size, size_t alignment,
                                 VkSystemAllocationScope scope) {
    (void)user, (void)scope;
    void *block;
    if (++heap.allocations == heap.failing || size > MAX_BLOCK || alignment > BLOCK_HEADER ||
        posix_memalign(&block, alignment < 16 ? 16 : alignment, BLOCK_HEADER + size))
        return NULL;
    *(size_t *)block = size;
    heap.live_blocks++;
    heap.live_bytes += (long)size;
    return (char *)block + BLOCK_HEADER;
}

static void VKAPI_CALL release(void *user, void *memory) {
    (void)user;
    if (!memory)
        return;
    heap.live_blocks--;
    heap.live_bytes -= (long)*size_of(memory);
    free(size_of(memory));
}

static void *VKAPI_CALL reallocate(void *user, void *old, size_t size, size_t alignment,
                                   VkSystemAllocationScope scope) {
    void *memory = size ? allocate(user, size, alignment, scope) : NULL;
    if (memory && old)
        memcpy(memory, old, size < *size_of(old) ? size : *size_of(old));
    if (memory || !size)
        release(user, old);
    return memory;
}

const VkAllocationCallbacks counted_allocator = {NULL, allocate, reallocate, release};

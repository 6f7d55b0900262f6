#include "pack/allocator.h"

#include <stdlib.h>

void *tw_packed_allocate(const tw_packed_allocator *allocator, size_t size) {
    return allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
}

void tw_packed_release(const tw_packed_allocator *allocator, void *memory) {
    if (!allocator->allocate)
        free(memory);
    else if (memory)
        allocator->release(allocator->context, memory);
}

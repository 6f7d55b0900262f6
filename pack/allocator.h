// The reader's memory, which all comes from the caller's allocator.
#ifndef TW_PACK_ALLOCATOR_H
#define TW_PACK_ALLOCATOR_H

#include "pack/reader.h"

void *tw_packed_allocate(const tw_packed_allocator *allocator, size_t size);
void tw_packed_release(const tw_packed_allocator *allocator, void *memory);

#endif

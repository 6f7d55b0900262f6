// What the reader's tests and its fuzzer share.
#ifndef TW_TESTS_PACK_EXERCISE_H
#define TW_TESTS_PACK_EXERCISE_H

#include "pack/reader.h"

// Makes the header's size and checksum right for the bytes, as they now are.
void seal_pack(void *bytes, size_t size);

// Opens a pack and follows every index in it, as a runtime would, with no checks of its own. It
// aborts if one leads out of its table.
tw_packed_status exercise_pack(const void *bytes, size_t size,
                               const tw_packed_allocator *allocator);

#endif

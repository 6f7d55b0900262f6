// libFuzzer's entry point. The checksum is put right first, so that inputs reach what is behind it.
#include "tests/pack/exercise.h"

#include <stdlib.h>
#include <string.h>

// The limit spares the fuzzer from clearing large tables, and reaches the paths for no memory.
static void *allocate(void *context, size_t size) {
    (void)context;
    return size <= 4u << 20 ? malloc(size) : NULL;
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    void *copy = size ? malloc(size) : NULL;
    if (!copy)
        return 0;
    seal_pack(memcpy(copy, data, size), size);
    exercise_pack(copy, size, &(tw_packed_allocator){allocate, release});
    free(copy);
    return 0;
}

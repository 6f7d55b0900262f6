// Bytes that wait in a temporary file, because there are too many to hold in memory.
#ifndef TW_SUPPORT_SPILL_H
#define TW_SUPPORT_SPILL_H

#include "support/arena.h"

#include <stdbool.h>
#include <stdio.h>

// Zero is an empty one.
typedef struct tw_spill {
    FILE *file;
    uint64_t size;
} tw_spill;

// Zero is none.
typedef struct tw_spilled {
    const tw_spill *spill;
    uint64_t offset;
} tw_spilled;

// One thread at a time. It gives none if the file can't take them.
tw_spilled tw_spill_bytes(tw_spill *spill, const void *bytes, size_t size);

// Any thread may call it.
void *tw_read_spilled(tw_arena *arena, tw_spilled spilled, size_t size);

void tw_close_spill(tw_spill *spill);

#endif

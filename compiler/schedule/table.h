// What a search remembers about each set of passes that it has met.
#ifndef TW_COMPILER_SCHEDULE_TABLE_H
#define TW_COMPILER_SCHEDULE_TABLE_H

#include "compiler/schedule/window.h"

typedef struct tw_key {
    tw_mask passes; // never 0
    tw_mask later;
} tw_key;

typedef struct tw_entry {
    tw_key key;
    uint64_t cost; // the least, once there is a `step`; until then a lower bound
    tw_mask step;
    tw_end end; // which end `step` is at
} tw_entry;

typedef struct tw_table {
    tw_arena *arena;
    tw_entry *entries;
    size_t count, capacity;
} tw_table;

// The entry for a key, added if it is new. It moves when another is added.
tw_entry *tw_table_entry(tw_table *table, tw_key key, bool *is_new);

#endif

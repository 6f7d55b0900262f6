// The hash table.
#ifndef TW_SUPPORT_TABLE_H
#define TW_SUPPORT_TABLE_H

#include "support/hash.h"

// Zero is an empty table. Its order depends on the keys, so it has no iteration.
typedef struct tw_table {
    struct tw_table_entry *entries;
    uint32_t count, capacity;
} tw_table;

// The value, or NULL.
void *tw_table_find(const tw_table *table, tw_hash key);

// Adds a value that isn't NULL. False, changing nothing, if the key has one already.
bool tw_table_add(tw_arena *arena, tw_table *table, tw_hash key, const void *value);

#endif

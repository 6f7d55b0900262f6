// Content keys, and a table keyed by them.
#ifndef TW_VARIANTS_HASH_H
#define TW_VARIANTS_HASH_H

#include "support/arena.h"

#include <stdbool.h>

// 128 bits of XXH3: equal keys are taken to mean equal content.
typedef struct tw_hash {
    uint64_t low, high;
} tw_hash;

tw_hash tw_hash_bytes(const void *bytes, size_t size);
tw_hash tw_hash_string(const char *text);
bool tw_same_hash(tw_hash a, tw_hash b);

// Each folds one more field into a key. Fields never run together.
void tw_mix_hash(tw_hash *key, tw_hash field);
void tw_mix_bytes(tw_hash *key, const void *bytes, size_t size);
void tw_mix_string(tw_hash *key, const char *text); // or NULL
void tw_mix_number(tw_hash *key, uint64_t number);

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

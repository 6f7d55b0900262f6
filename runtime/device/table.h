// A hash table from keys of whole 32-bit words to values, so that equal things are made once.
//
// The runtime has a table of its own, and not the one in support/, because it may link nothing but
// the pack reader, takes its memory from the caller's allocator, and never aborts.
#ifndef TW_RUNTIME_DEVICE_TABLE_H
#define TW_RUNTIME_DEVICE_TABLE_H

#include "runtime/device/arena.h"

// Zero is empty. Its memory is the arena's that each insertion names.
typedef struct tw_rt_table {
    struct tw_rt_table_entry **buckets;
    uint32_t bucket_count, count;
} tw_rt_table;

// The key's value, or NULL. Keys are compared as bytes, so zero their padding.
void *tw_rt_table_find(const tw_rt_table *table, const void *key, size_t key_size);

// Copies the key and the value, and gives the value's lasting place. NULL after a report.
void *tw_rt_table_insert(tw_rt_table *table, tw_rt_arena *arena, const void *key, size_t key_size,
                         const void *value, size_t value_size);

// The lasting copy of the key that a value was inserted under.
const void *tw_rt_table_key(const void *value);

// Gives the Vulkan object that the table has for `key`, first creating it from `info` if need be.
tw_result tw_rt_intern(tw_rt_table *table, tw_rt_arena *arena, const void *key, size_t key_size,
                       const void *info, const char *name, void *handle);

#endif

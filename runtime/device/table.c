// A hash table with chained buckets.
#include "runtime/device/table.h"

#include <string.h>

// The value follows it, and the key follows that.
typedef struct tw_rt_table_entry {
    struct tw_rt_table_entry *next;
    const void *key;
    size_t key_size;
    uint32_t hash;
    uint64_t value[];
} entry;

static uint32_t hash_words(const void *key, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)key + at, sizeof word);
        hash = ((hash << 5 | hash >> 59) ^ word) * 0x9E3779B97F4A7C15u;
    }
    return (uint32_t)(hash >> 32);
}

void *tw_rt_table_find(const tw_rt_table *table, const void *key, size_t key_size) {
    if (table->count == 0)
        return NULL;
    const uint32_t hash = hash_words(key, key_size);
    for (entry *at = table->buckets[hash % table->bucket_count]; at; at = at->next) {
        if (at->hash == hash && at->key_size == key_size && memcmp(at->key, key, key_size) == 0)
            return at->value;
    }
    return NULL;
}

static void link_entry(tw_rt_table *table, entry *added) {
    entry **bucket = &table->buckets[added->hash % table->bucket_count];
    added->next = *bucket;
    *bucket = added;
}

static bool grow(tw_rt_table *table, tw_rt_arena *arena) {
    tw_rt_table grown = {.bucket_count = tw_rt_max(16, 4 * table->bucket_count),
                         .count = table->count};
    if (!TW_RT_NEW(arena, grown.buckets, grown.bucket_count))
        return false;
    for (uint32_t i = 0; i < table->bucket_count; i++) {
        while (table->buckets[i]) {
            entry *moved = table->buckets[i];
            table->buckets[i] = moved->next;
            link_entry(&grown, moved);
        }
    }
    *table = grown;
    return true;
}

void *tw_rt_table_insert(tw_rt_table *table, tw_rt_arena *arena, const void *key, size_t key_size,
                         const void *value, size_t value_size) {
    if (table->count == table->bucket_count && !grow(table, arena))
        return NULL;
    const size_t key_offset = (size_t)tw_rt_round_up(value_size, sizeof(uint64_t));
    entry *added = tw_rt_new(arena, 1, sizeof *added + key_offset + key_size);
    if (!added)
        return NULL;
    added->key = memcpy((char *)added->value + key_offset, key, key_size);
    added->key_size = key_size;
    added->hash = hash_words(key, key_size);
    link_entry(table, added);
    table->count++;
    return memcpy(added->value, value, value_size);
}

const void *tw_rt_table_key(const void *value) {
    return ((const entry *)((const char *)value - offsetof(entry, value)))->key;
}

tw_result tw_rt_intern(tw_rt_table *table, tw_rt_arena *arena, const void *key, size_t key_size,
                       const void *info, const char *name, void *handle) {
    const size_t handle_size = sizeof(uint64_t);
    const void *known = tw_rt_table_find(table, key, key_size);
    if (known) {
        memcpy(handle, known, handle_size);
        return TW_RESULT_OK;
    }
    TW_RT_TRY(tw_rt_create(arena, info, name, handle));
    const bool kept = tw_rt_table_insert(table, arena, key, key_size, handle, handle_size);
    return kept ? TW_RESULT_OK : TW_RESULT_OUT_OF_HOST_MEMORY;
}

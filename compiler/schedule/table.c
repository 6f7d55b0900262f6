#include "compiler/schedule/table.h"

static uint64_t mix(uint64_t bits) {
    return (bits ^ bits >> 32) * 0x9E3779B97F4A7C15u;
}

static tw_entry *probe(const tw_table *table, tw_key key) {
    size_t index = (size_t)(mix(mix(key.passes) + key.later) >> 32);
    for (;; index++) {
        tw_entry *entry = &table->entries[index & (table->capacity - 1)];
        if (!entry->key.passes ||
            (entry->key.passes == key.passes && entry->key.later == key.later))
            return entry;
    }
}

static void grow(tw_table *table) {
    tw_table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 64;
    table->entries = TW_NEW(table->arena, tw_entry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key.passes)
            *probe(table, old.entries[i].key) = old.entries[i];
}

tw_entry *tw_table_entry(tw_table *table, tw_key key, bool *is_new) {
    if (table->count * 3 >= table->capacity * 2)
        grow(table);
    tw_entry *entry = probe(table, key);
    *is_new = !entry->key.passes;
    table->count += *is_new;
    entry->key = key;
    return entry;
}

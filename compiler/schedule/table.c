#include "compiler/schedule/table.h"

static tw_entry *probe(const tw_table *table, uint64_t key) {
    size_t index = (size_t)(key * 0x9E3779B97F4A7C15u >> 32);
    for (;; index++) {
        tw_entry *entry = &table->entries[index & (table->capacity - 1)];
        if (entry->key == key || !entry->key)
            return entry;
    }
}

static void grow(tw_table *table) {
    tw_table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 64;
    table->entries = TW_NEW(table->arena, tw_entry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *probe(table, old.entries[i].key) = old.entries[i];
}

tw_entry *tw_table_entry(tw_table *table, uint64_t key, bool *is_new) {
    if (table->count * 3 >= table->capacity * 2)
        grow(table);
    tw_entry *entry = probe(table, key);
    *is_new = !entry->key;
    table->count += *is_new;
    entry->key = key;
    return entry;
}

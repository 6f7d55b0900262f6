#include "support/table.h"

typedef struct tw_table_entry {
    tw_hash key;
    const void *value;
} entry;

// The key's entry, or the empty one where it would go.
static entry *probe(const tw_table *table, tw_hash key) {
    for (uint64_t i = key.low;; i++) {
        entry *at = &table->entries[i & (table->capacity - 1)];
        if (!at->value || tw_same_hash(at->key, key))
            return at;
    }
}

static void grow(tw_arena *arena, tw_table *table) {
    tw_table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 16;
    table->entries = TW_NEW(arena, entry, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *probe(table, old.entries[i].key) = old.entries[i];
}

void *tw_table_find(const tw_table *table, tw_hash key) {
    return table->count ? (void *)probe(table, key)->value : NULL;
}

bool tw_table_add(tw_arena *arena, tw_table *table, tw_hash key, const void *value) {
    if (table->count * 2 >= table->capacity)
        grow(arena, table);
    entry *at = probe(table, key);
    if (at->value)
        return false;
    *at = (entry){key, value};
    table->count++;
    return true;
}

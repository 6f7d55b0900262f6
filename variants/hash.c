#include "variants/hash.h"

#include <string.h>
#include <xxhash.h>

typedef struct tw_table_entry {
    tw_hash key;
    const void *value;
} entry;

tw_hash tw_hash_bytes(const void *bytes, size_t size) {
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (tw_hash){hash.low64, hash.high64};
}

tw_hash tw_hash_string(const char *text) {
    return tw_hash_bytes(text, strlen(text));
}

bool tw_same_hash(tw_hash a, tw_hash b) {
    return a.low == b.low && a.high == b.high;
}

void tw_mix_hash(tw_hash *key, tw_hash field) {
    tw_hash both[] = {*key, field};
    *key = tw_hash_bytes(both, sizeof both);
}

void tw_mix_bytes(tw_hash *key, const void *bytes, size_t size) {
    tw_mix_hash(key, tw_hash_bytes(bytes, size));
}

void tw_mix_string(tw_hash *key, const char *text) {
    tw_mix_hash(key, text ? tw_hash_string(text) : (tw_hash){0});
}

void tw_mix_number(tw_hash *key, uint64_t number) {
    tw_mix_hash(key, (tw_hash){number, 0});
}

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

// Finding names: in the hash table, or in a short list.
#ifndef TW_SUPPORT_NAMES_H
#define TW_SUPPORT_NAMES_H

#include "support/table.h"

// From names to indices. Zero is empty.
typedef struct tw_names {
    bool any_case; // names that differ only by letter case are one
    tw_table indices;
} tw_names;

// The name's index, or TW_NONE.
uint32_t tw_names_find(const tw_names *names, const char *name);

// Adds the name, or gives it a new index.
void tw_names_set(tw_arena *arena, tw_names *names, const char *name, uint32_t index);

// The position of `name` in a short list, or TW_NONE.
uint32_t tw_strings_find(tw_strings strings, const char *name);

// "a, b, c".
const char *tw_strings_join(tw_arena *arena, tw_strings strings);

#endif

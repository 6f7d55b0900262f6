#include "support/names.h"

#include "support/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct tw_name_slot {
    const char *name;
    uint32_t index;
} slot;

// The slot that holds the name, or the empty one where it belongs.
static slot *find_slot(const tw_names *names, const char *name) {
    uint32_t hash = 2166136261U; // FNV-1a
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        hash = (hash ^ (uint32_t)(names->any_case ? tolower(*c) : *c)) * 16777619U;
    for (;; hash++) {
        slot *found = &names->slots[hash & (names->capacity - 1)];
        if (!found->name ||
            !(names->any_case ? strcasecmp(found->name, name) : strcmp(found->name, name)))
            return found;
    }
}

uint32_t tw_names_find(const tw_names *names, const char *name) {
    const slot *found = names->count ? find_slot(names, name) : NULL;
    return found && found->name ? found->index : TW_NONE;
}

static void grow(tw_arena *arena, tw_names *names) {
    tw_names old = *names;
    names->capacity = old.capacity ? old.capacity * 2 : 16;
    names->slots = TW_NEW(arena, slot, names->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name)
            *find_slot(names, old.slots[i].name) = old.slots[i];
}

void tw_names_set(tw_arena *arena, tw_names *names, const char *name, uint32_t index) {
    if (names->count >= names->capacity / 2)
        grow(arena, names);
    slot *found = find_slot(names, name);
    names->count += !found->name;
    *found = (slot){name, index};
}

uint32_t tw_strings_find(tw_strings strings, const char *name) {
    for (uint32_t i = 0; i < strings.count; i++)
        if (!strcmp(strings.items[i], name))
            return i;
    return TW_NONE;
}

const char *tw_strings_join(tw_arena *arena, tw_strings strings) {
    tw_text text = {arena};
    for (uint32_t i = 0; i < strings.count; i++)
        tw_append(&text, "%s%s", i ? ", " : "", strings.items[i]);
    return tw_text_string(&text);
}

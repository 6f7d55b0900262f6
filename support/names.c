#include "support/names.h"

#include "support/text.h"

#include <ctype.h>
#include <string.h>

static tw_hash key_of(const tw_names *names, const char *name) {
    if (!names->any_case)
        return tw_hash_string(name);
    tw_hash key = {0};
    for (char piece[64]; *name;) {
        size_t length = 0;
        while (*name && length < sizeof piece)
            piece[length++] = (char)tolower((unsigned char)*name++);
        tw_mix_bytes(&key, piece, length);
    }
    return key;
}

uint32_t tw_names_find(const tw_names *names, const char *name) {
    const uint32_t *index = tw_table_find(&names->indices, key_of(names, name));
    return index ? *index : TW_NONE;
}

void tw_names_set(tw_arena *arena, tw_names *names, const char *name, uint32_t index) {
    tw_hash key = key_of(names, name);
    uint32_t *known = tw_table_find(&names->indices, key);
    if (known)
        *known = index;
    else
        tw_table_add(arena, &names->indices, key, tw_copy(arena, &index, sizeof index));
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

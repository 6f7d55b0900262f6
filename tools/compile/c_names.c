#include "tools/compile/c_names.h"

#include <ctype.h>
#include <string.h>

char *tw_c_name(tw_arena *arena, const char *text) {
    char *name = tw_copy(arena, text, strlen(text));
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at))
            *at = '_';
    return name;
}

const char *tw_take_name(tw_arena *arena, tw_names *taken, const char *name) {
    const char *free_name = name;
    for (uint32_t number = 2; tw_names_find(taken, free_name) != TW_NONE; number++)
        free_name = tw_format(arena, "%s_%u", name, number);
    tw_names_set(arena, taken, free_name, 0);
    return free_name;
}

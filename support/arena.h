// Memory that is freed all at once, and growable lists in it.
#ifndef TW_SUPPORT_ARENA_H
#define TW_SUPPORT_ARENA_H

#include "support/dialect.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define TW_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// An index that names nothing.
#define TW_NONE UINT32_MAX

// Zero is an empty arena. Use one from one thread at a time. When memory runs out, the process
// exits with a message, so no allocation returns NULL.
typedef struct tw_arena {
    struct tw_arena_block *blocks;
} tw_arena;

// Enough for any type. MSVC has no max_align_t in C.
#define TW_ALIGNMENT 16

// Zeroed, and aligned for any type.
void *tw_allocate(tw_arena *arena, size_t count, size_t size) TW_NEVER_NULL;
#define TW_NEW(arena, type, count) ((type *)tw_allocate(arena, count, sizeof(type)))
void tw_arena_free(tw_arena *arena);

// Takes over all that `other` holds, and leaves it empty.
void tw_arena_adopt(tw_arena *arena, tw_arena *other);

// The copy is followed by a zero byte.
void *tw_copy(tw_arena *arena, const void *bytes, size_t size);
char *tw_format(tw_arena *arena, const char *format, ...) TW_PRINTF(2, 3);
char *tw_format_list(tw_arena *arena, const char *format, va_list arguments) TW_PRINTF(2, 0);

// Zero is an empty list.
#define TW_LIST(type)                                  \
    struct {                                           \
        type *items; /* NOLINT(*-macro-parentheses) */ \
        uint32_t count, capacity;                      \
    }

// Appends an item and gives its address; earlier items may move. `list` is evaluated repeatedly.
// The item is zero unless the list was shortened before.
#define TW_PUSH(arena, list)                                                                 \
    ((list)->items = tw_list_reserve(arena, (list)->items, (list)->count, &(list)->capacity, \
                                     sizeof *(list)->items),                                 \
     &(list)->items[(list)->count++])

void *tw_list_reserve(tw_arena *arena, void *items, uint32_t count, uint32_t *capacity,
                      size_t size) TW_NEVER_NULL;

typedef TW_LIST(const char *) tw_strings;
typedef TW_LIST(uint32_t) tw_indices;

#define TW_EACH(type, item, list) \
    for (type *item = (list).items; item && item < (list).items + (list).count; item++) // NOLINT

#endif

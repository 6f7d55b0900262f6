// Text, or bytes, built piece by piece in an arena.
#ifndef TW_SUPPORT_TEXT_H
#define TW_SUPPORT_TEXT_H

#include "support/arena.h"

// Start with `tw_text text = {arena};`. After any append, `data` ends in a zero byte.
typedef struct tw_text {
    tw_arena *arena;
    char *data;
    size_t size, capacity;
} tw_text;

void tw_append_bytes(tw_text *text, const void *bytes, size_t size);
void tw_append(tw_text *text, const char *format, ...) TW_PRINTF(2, 3);

// `data`, or "" before the first append.
const char *tw_text_string(const tw_text *text);

// For people: "512 B", "1.5 KiB", "19.8 MiB".
const char *tw_format_bytes(tw_arena *arena, uint64_t bytes);

#endif

#include "support/text.h"

#include <stdio.h>
#include <string.h>

static char *extend(tw_text *text, size_t size) {
    if (text->size + size >= text->capacity) {
        text->capacity = (text->size + size) * 2 + 64;
        char *grown = tw_allocate(text->arena, text->capacity, 1);
        text->data = text->size ? memcpy(grown, text->data, text->size) : grown;
    }
    text->size += size;
    text->data[text->size] = '\0';
    return text->data + text->size - size;
}

void tw_append_bytes(tw_text *text, const void *bytes, size_t size) {
    char *end = extend(text, size);
    if (size)
        memcpy(end, bytes, size);
}

void tw_append(tw_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments); // NOLINT(*-valist.Uninitialized)
    va_end(arguments);
    char *end = extend(text, size);
    va_start(arguments, format);
    vsnprintf(end, size + 1, format, arguments); // NOLINT(*-valist.Uninitialized)
    va_end(arguments);
}

const char *tw_text_string(const tw_text *text) {
    return text->data ? text->data : "";
}

const char *tw_format_bytes(tw_arena *arena, uint64_t bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    double value = (double)bytes;
    size_t unit = 0;
    for (; value >= 1024 && unit + 1 < TW_COUNT(units); unit++)
        value /= 1024;
    return tw_format(arena, "%.*f %s", unit ? 1 : 0, value, units[unit]);
}

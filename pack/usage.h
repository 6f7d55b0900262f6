// Usage files: the variants that a game asked for, by name, one on each line.
//
//     tilewright-usage 1
//     lit gbuffer NORMAL_MAP=1 LIGHTS=2 SHADOWS=PCF
//
// A line has the shader, the pass ("-" for none) and keyword settings; a keyword that is left out
// has its default. `#` starts a comment. Files can be joined end to end.
#ifndef TW_PACK_USAGE_H
#define TW_PACK_USAGE_H

#include "pack/reader.h"

#define TW_USAGE_HEADER "tilewright-usage 1\n"
#define TW_USAGE_MAX_NAME 255

// Writes a variant's line, as snprintf would, and gives its length. `pass` may be NULL.
size_t tw_usage_write_line(const tw_packed *pack, const tw_packed_program *program,
                           const char *pass, const uint32_t *values, char *text, size_t capacity);

typedef enum tw_usage_item {
    TW_USAGE_END,
    TW_USAGE_VARIANT, // a line starts: `name` is the shader, `value` the pass or "-"
    TW_USAGE_KEYWORD, // a setting on that line
    TW_USAGE_ERROR,   // `error` says what is wrong; reading cannot go on
} tw_usage_item;

// Start with `tw_usage_reader reader = {text, size};`.
typedef struct tw_usage_reader {
    const char *text;
    size_t size;

    char name[TW_USAGE_MAX_NAME + 1], value[TW_USAGE_MAX_NAME + 1];
    uint32_t line, column; // of the item, from 1
    const char *error;

    size_t position, line_start;
    bool has_header, in_variant;
} tw_usage_reader;

tw_usage_item tw_usage_next(tw_usage_reader *reader);

#endif

// Reading files, and replacing them atomically.
#ifndef TW_SUPPORT_FILES_H
#define TW_SUPPORT_FILES_H

#include "support/diagnostics.h"
#include "support/paths.h"
#include "support/raw_files.h"

// The file's bytes and a zero, or NULL with errno set (EFBIG past `limit`).
void *tw_read_file(tw_arena *arena, const char *path, size_t limit, size_t *size);

// A text file or a built-in one ("<tw/lit.frag>"), or NULL with errno set.
const tw_source *tw_try_source(tw_arena *arena, const char *path);

// The same, reporting a failure at `named_at`, the place that asked for the file.
const tw_source *tw_load_source(tw_arena *arena, tw_diagnostics *diagnostics, tw_location named_at,
                                const char *path);

typedef struct tw_output {
    const char *path;
    const void *bytes;
    size_t size;
    bool spare_if_same; // a file that has these bytes already is left alone, with its time
} tw_output;

// Writes every output beside its path, and renames them into place only when all are whole.
// It writes none if one would replace another, or a file that the journal has.
bool tw_write_files(tw_diagnostics *diagnostics, const tw_output *outputs, size_t count);
bool tw_write_file(tw_diagnostics *diagnostics, const char *path, const void *bytes, size_t size);

#endif

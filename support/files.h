// Reading files, and replacing them atomically.
#ifndef TW_SUPPORT_FILES_H
#define TW_SUPPORT_FILES_H

#include "support/diagnostics.h"

#define TW_MAX_SOURCE_BYTES ((size_t)16 << 20)

// The file's bytes and a zero, or NULL with errno set (EFBIG past `limit`).
void *tw_read_file(tw_arena *arena, const char *path, size_t limit, size_t *size);

// Whether the file has just these bytes. It does not count as an input.
bool tw_file_holds(const char *path, const void *bytes, size_t size);

// A text file or a built-in one ("<tw/lit.frag>"), or NULL with errno set.
const tw_source *tw_try_source(tw_arena *arena, const char *path);

// The same, reporting a failure at `named_at`, the place that asked for the file.
const tw_source *tw_load_source(tw_arena *arena, tw_diagnostics *diagnostics, tw_location named_at,
                                const char *path);

bool tw_path_is_builtin(const char *path);

// `path` as the file `from` means it: relative to its folder, unless absolute or built in.
const char *tw_path_beside(tw_arena *arena, const char *from, const char *path);

// One spelling for all the paths to a file, with links followed; `path` if there is no such file.
const char *tw_path_resolved(tw_arena *arena, const char *path);

// Whether writing to one path would replace what the other names.
bool tw_is_same_file(const char *left, const char *right);

// For a path that names no file: that of one which differs only by letter case or by '\' for '/',
// as would do on Windows; or NULL.
const char *tw_path_respelt(tw_arena *arena, const char *written);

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

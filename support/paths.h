// Paths: joining them, correcting their spelling, and telling whether two name one file.
#ifndef TW_SUPPORT_PATHS_H
#define TW_SUPPORT_PATHS_H

#include "support/arena.h"

#include <stdbool.h>
#include <sys/stat.h>

bool tw_path_is_builtin(const char *path);

// In any letter case. `extension` has its dot.
bool tw_has_extension(const char *path, const char *extension);

// `path` as the file `from` means it: relative to its folder, unless absolute or built in.
const char *tw_path_beside(tw_arena *arena, const char *from, const char *path);

// One spelling for all the paths to a file, with links followed; `path` if there is no such file.
const char *tw_path_resolved(tw_arena *arena, const char *path);

// Whether writing to one path would replace what the other names.
bool tw_is_same_file(const char *left, const char *right);

// Whether `descriptor` is open on the file with this status.
bool tw_is_open_as(const struct stat *file, int descriptor);

// For a path that names no file: that of one which differs only by letter case or by '\' for '/',
// as would do on Windows; or NULL.
const char *tw_path_respelt(tw_arena *arena, const char *written);

#endif

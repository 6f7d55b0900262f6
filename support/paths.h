// Paths: joining them, correcting their spelling, and telling whether two name one file.
#ifndef TW_SUPPORT_PATHS_H
#define TW_SUPPORT_PATHS_H

#include "support/system.h"

bool tw_path_is_builtin(const char *path);

// In any letter case. `extension` has its dot.
bool tw_has_extension(const char *path, const char *extension);

// `path` as the file `from` means it: relative to its folder, unless absolute or built in.
const char *tw_path_beside(tw_arena *arena, const char *from, const char *path);

// How much of it is "/" or, on Windows, a drive. Zero if it is relative.
size_t tw_path_root_length(const char *path);

// A user's path as the rest of the command takes it: on Windows, with '/' for each '\'.
const char *tw_path_from_user(tw_arena *arena, const char *path);

// Whether writing to one path would replace what the other names.
bool tw_is_same_file(const char *left, const char *right);

// Whether `stream` is open on the file with this status.
bool tw_is_open_as(const tw_file_status *file, FILE *stream);

// Whether the two are of one file, which has not changed in between.
bool tw_is_same_version(const tw_file_status *a, const tw_file_status *b);

// For a path that names no file: that of one which differs only by letter case or by '\' for '/',
// as would do on Windows; or NULL.
const char *tw_path_respelt(tw_arena *arena, const char *written);

#endif

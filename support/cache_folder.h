// The user's cache, and making folders.
#ifndef TW_SUPPORT_CACHE_FOLDER_H
#define TW_SUPPORT_CACHE_FOLDER_H

#include "support/arena.h"

#include <stdbool.h>

// $XDG_CACHE_HOME/tilewright, else ~/.cache/tilewright, else NULL.
const char *tw_default_cache_folder(tw_arena *arena);

// With those above it. False, with errno set, if one is missing and cannot be made.
bool tw_make_folders(tw_arena *arena, const char *folder);

#endif

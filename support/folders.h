// Making and removing a folder with all that it takes.
#ifndef TW_SUPPORT_FOLDERS_H
#define TW_SUPPORT_FOLDERS_H

#include "support/system.h"

// With those above it. False, with errno set, if one is missing and cannot be made.
bool tw_make_folders(tw_arena *arena, const char *folder);

// With all that is in it. Links are not followed.
void tw_remove_folder(const char *path);

#endif

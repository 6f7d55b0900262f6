#include "support/folders.h"

#include <errno.h>
#include <string.h>

bool tw_make_folders(tw_arena *arena, const char *folder) {
    if (tw_status_of(folder).kind == TW_FOLDER || tw_make_folder(folder) || errno == EEXIST)
        return true;
    const char *slash = strrchr(folder, '/');
    return errno == ENOENT && slash && slash > folder &&
           tw_make_folders(arena, tw_copy(arena, folder, (size_t)(slash - folder))) &&
           (tw_make_folder(folder) || errno == EEXIST);
}

void tw_remove_folder(const char *path) {
    tw_arena scratch = {0};
    tw_strings names = {0};
    if (!tw_delete_file(path) && !tw_is_link(path) && tw_list_folder(&scratch, path, &names)) {
        for (uint32_t i = 0; i < names.count; i++)
            tw_remove_folder(tw_format(&scratch, "%s/%s", path, names.items[i]));
        tw_delete_file(path);
    }
    tw_arena_free(&scratch);
}

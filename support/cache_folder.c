#include "support/cache_folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *tw_default_cache_folder(tw_arena *arena) {
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (caches && *caches)
        return tw_format(arena, "%s/tilewright", caches);
    return home && *home ? tw_format(arena, "%s/.cache/tilewright", home) : NULL;
}

bool tw_make_folders(tw_arena *arena, const char *folder) {
    for (size_t end = 1; end <= strlen(folder); end++)
        if ((!folder[end] || folder[end] == '/') && mkdir(tw_copy(arena, folder, end), 0777) &&
            errno != EEXIST)
            return false;
    return true;
}

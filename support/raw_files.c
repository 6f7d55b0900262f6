#include "support/raw_files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

void *tw_read_raw(tw_arena *arena, const char *path, const struct stat *status, size_t limit,
                  size_t *size) {
    if (!S_ISREG(status->st_mode) || (uint64_t)status->st_size > limit) {
        errno = S_ISREG(status->st_mode) ? EFBIG : S_ISDIR(status->st_mode) ? EISDIR : EINVAL;
        return NULL;
    }
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    char *bytes = tw_allocate(arena, (size_t)status->st_size + 1, 1);
    *size = fread(bytes, 1, (size_t)status->st_size, file);
    bool failed = ferror(file);
    fclose(file);
    return failed ? NULL : bytes;
}

bool tw_file_holds(const char *path, const void *bytes, size_t size) {
    struct stat status;
    if (stat(path, &status) || (uint64_t)status.st_size != size)
        return false;
    tw_arena scratch = {0};
    size_t held_size = 0;
    const void *held = tw_read_raw(&scratch, path, &status, size, &held_size);
    bool same = held && held_size == size && (!size || !memcmp(held, bytes, size));
    tw_arena_free(&scratch);
    return same;
}

#include "support/raw_files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

void *tw_read_raw(tw_arena *arena, const char *path, const tw_file_status *status, size_t limit,
                  size_t *size) {
    if (status->kind != TW_REGULAR_FILE || status->size > limit) {
        errno = status->kind == TW_REGULAR_FILE ? EFBIG
                : status->kind == TW_FOLDER     ? EISDIR
                                                : EINVAL;
        return NULL;
    }
    FILE *file = tw_open_file(path, TW_TO_READ);
    if (!file)
        return NULL;
    char *bytes = tw_allocate(arena, (size_t)status->size + 1, 1);
    *size = fread(bytes, 1, (size_t)status->size, file);
    bool failed = ferror(file);
    fclose(file);
    return failed ? NULL : bytes;
}

char *tw_read_back(tw_arena *arena, FILE *stream, size_t limit, size_t *size) {
    fflush(stream);
    const uint64_t held = tw_status_of_stream(stream).size;
    const size_t wanted = held < limit ? (size_t)held : limit;
    char *bytes = tw_allocate(arena, wanted + 1, 1);
    const size_t done = tw_read_at(stream, 0, bytes, wanted);
    if (size)
        *size = done;
    return bytes;
}

bool tw_file_holds(const char *path, const void *bytes, size_t size) {
    const tw_file_status status = tw_status_of(path);
    if (!status.kind || status.size != size)
        return false;
    tw_arena scratch = {0};
    size_t held_size = 0;
    const void *held = tw_read_raw(&scratch, path, &status, size, &held_size);
    bool same = held && held_size == size && (!size || !memcmp(held, bytes, size));
    tw_arena_free(&scratch);
    return same;
}

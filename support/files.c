#include "support/files.h"

#include "support/builtin.h"
#include "support/messages.h"
#include "support/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void *tw_read_file(tw_arena *arena, const char *path, size_t limit, size_t *size) {
    struct stat status;
    if (stat(path, &status))
        return NULL;
    if (!S_ISREG(status.st_mode) || (uint64_t)status.st_size > limit) {
        errno = S_ISREG(status.st_mode) ? EFBIG : S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return NULL;
    }
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    char *bytes = tw_allocate(arena, (size_t)status.st_size + 1, 1);
    *size = fread(bytes, 1, (size_t)status.st_size, file);
    bool failed = ferror(file);
    fclose(file);
    return failed ? NULL : bytes;
}

bool tw_path_is_builtin(const char *path) {
    return path[0] == '<' && path[strlen(path) - 1] == '>';
}

const tw_source *tw_try_source(tw_arena *arena, const char *path) {
    if (tw_path_is_builtin(path)) {
        for (const tw_source *file = tw_builtin_files; file->path; file++)
            if (!strcmp(file->path, path))
                return file;
        errno = ENOENT;
        return NULL;
    }
    size_t size = 0;
    const char *text = tw_read_file(arena, path, TW_MAX_SOURCE_BYTES, &size);
    if (!text)
        return NULL;
    size_t mark = strncmp(text, "\xEF\xBB\xBF", 3) ? 0 : 3;
    tw_source *source = TW_NEW(arena, tw_source, 1);
    *source = (tw_source){tw_copy(arena, path, strlen(path)), text + mark, size - mark};
    return source;
}

const tw_source *tw_load_source(tw_arena *arena, tw_diagnostics *diagnostics, tw_location named_at,
                                const char *path) {
    const tw_source *source = tw_try_source(arena, path);
    if (!source && errno == EFBIG)
        tw_report(diagnostics, named_at, TW_MESSAGE_FILE_TOO_LARGE, path,
                  tw_format_bytes(arena, TW_MAX_SOURCE_BYTES));
    else if (!source)
        tw_report(diagnostics, named_at, TW_MESSAGE_CANNOT_READ, path, strerror(errno));
    return source;
}

const char *tw_path_beside(tw_arena *arena, const char *from, const char *path) {
    const char *slash = strrchr(from, '/');
    if (!slash || path[0] == '/' || tw_path_is_builtin(path))
        return tw_format(arena, "%s", path);
    return tw_format(arena, "%.*s/%s%s", (int)(slash - from), from, path,
                     tw_path_is_builtin(from) ? ">" : "");
}

static bool write_whole(const char *path, const tw_output *output) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = !output->size || fwrite(output->bytes, output->size, 1, file) == 1;
    return !fclose(file) && written;
}

// A device or a pipe, such as /dev/null, is written in place: a rename would replace it.
static bool is_special(const char *path) {
    struct stat status;
    return !stat(path, &status) && !S_ISREG(status.st_mode);
}

bool tw_write_files(tw_diagnostics *diagnostics, const tw_output *outputs, size_t count) {
    tw_arena arena = {0};
    const char **staged = TW_NEW(&arena, const char *, count);
    const char *failed = NULL;
    for (size_t i = 0; i < count && !failed; i++) {
        if (!is_special(outputs[i].path))
            staged[i] = tw_format(&arena, "%s.%ld.%zu.tmp", outputs[i].path, (long)getpid(), i);
        if (!write_whole(staged[i] ? staged[i] : outputs[i].path, &outputs[i]))
            failed = outputs[i].path;
    }
    for (size_t i = 0; i < count && !failed; i++)
        if (staged[i] && rename(staged[i], outputs[i].path))
            failed = outputs[i].path;
    if (failed) {
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_WRITE, failed, strerror(errno));
        for (size_t i = 0; i < count; i++)
            if (staged[i])
                remove(staged[i]);
    }
    tw_arena_free(&arena);
    return !failed;
}

bool tw_write_file(tw_diagnostics *diagnostics, const char *path, const void *bytes, size_t size) {
    return tw_write_files(diagnostics, &(tw_output){path, bytes, size}, 1);
}

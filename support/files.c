#include "support/files.h"

#include "support/builtin.h"
#include "support/journal.h"
#include "support/messages.h"
#include "support/suggest.h"
#include "support/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static void *read_bytes(tw_arena *arena, const char *path, const struct stat *status, size_t limit,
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

void *tw_read_file(tw_arena *arena, const char *path, size_t limit, size_t *size) {
    struct stat status;
    bool exists = !stat(path, &status);
    void *bytes = exists ? read_bytes(arena, path, &status, limit, size) : NULL;
    int fault = errno;
    tw_note_read(path, exists ? &status : NULL, bytes, bytes ? *size : 0);
    errno = fault;
    return bytes;
}

bool tw_file_holds(const char *path, const void *bytes, size_t size) {
    struct stat status;
    if (stat(path, &status) || (uint64_t)status.st_size != size)
        return false;
    tw_arena scratch = {0};
    size_t held_size = 0;
    const void *held = read_bytes(&scratch, path, &status, size, &held_size);
    bool same = held && held_size == size && (!size || !memcmp(held, bytes, size));
    tw_arena_free(&scratch);
    return same;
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

// Respells one part of a path as its folder has it.
static bool respell_part(const char *folder, char *part, size_t length) {
    DIR *listing = opendir(folder);
    const char *match = NULL;
    for (const struct dirent *entry; listing && !match && (entry = readdir(listing));)
        if (strlen(entry->d_name) == length && !strncasecmp(entry->d_name, part, length))
            match = memcpy(part, entry->d_name, length);
    if (listing)
        closedir(listing);
    return match;
}

const char *tw_path_respelt(tw_arena *arena, const char *written) {
    char *path = tw_format(arena, "%s", written);
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    if (tw_path_is_builtin(path)) {
        for (const tw_source *file = tw_builtin_files; file->path; file++)
            if (!strcasecmp(file->path, path) && strcmp(file->path, written) != 0)
                return file->path;
        return NULL;
    }
    for (char *part = path; *(part += strspn(part, "/")); part += strcspn(part, "/")) {
        size_t start = (size_t)(part - path), length = strcspn(part, "/");
        if (access(tw_copy(arena, path, start + length), F_OK) &&
            (errno != ENOENT ||
             !respell_part(start ? tw_copy(arena, path, start) : ".", part, length)))
            return NULL;
    }
    return strcmp(path, written) ? path : NULL;
}

static const char *missing_file_hint(tw_arena *arena, const char *path) {
    const char *respelt = tw_path_respelt(arena, path);
    if (respelt)
        return tw_format(arena, "did you mean '%s'? %s", respelt,
                         strchr(path, '\\') ? "Write '/' between folders" : "Letter case matters");
    tw_suggestion nearest = {path};
    for (const tw_source *file = tw_builtin_files; file->path && tw_path_is_builtin(path); file++)
        tw_suggest(&nearest, file->path);
    return tw_suggestion_hint(arena, &nearest);
}

const tw_source *tw_load_source(tw_arena *arena, tw_diagnostics *diagnostics, tw_location named_at,
                                const char *path) {
    const tw_source *source = tw_try_source(arena, path);
    int fault = errno;
    if (!source && fault == EFBIG)
        tw_report(diagnostics, named_at, TW_MESSAGE_FILE_TOO_LARGE, path,
                  tw_format_bytes(arena, TW_MAX_SOURCE_BYTES));
    else if (!source)
        tw_report_hint(diagnostics, named_at, missing_file_hint(arena, path),
                       TW_MESSAGE_CANNOT_READ, path,
                       fault == EINVAL ? "it is not a regular file" : strerror(fault));
    return source;
}

const char *tw_path_beside(tw_arena *arena, const char *from, const char *path) {
    const char *slash = strrchr(from, '/');
    if (!slash || path[0] == '/' || tw_path_is_builtin(path))
        return tw_format(arena, "%s", path);
    return tw_format(arena, "%.*s/%s%s", (int)(slash - from), from, path,
                     tw_path_is_builtin(from) ? ">" : "");
}

const char *tw_path_resolved(tw_arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = real ? tw_format(arena, "%s", real) : path;
    free(real);
    return copy;
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_same_node(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool tw_is_same_file(const char *left, const char *right) {
    struct stat a, b;
    if (!stat(left, &a) && !stat(right, &b))
        return S_ISREG(a.st_mode) && is_same_node(&a, &b);
    // Files that are yet to be made are one if they would have one name in one folder.
    if (strcmp(last_part(left), last_part(right)) != 0)
        return false;
    tw_arena scratch = {0};
    bool same = !stat(tw_path_beside(&scratch, left, "."), &a) &&
                !stat(tw_path_beside(&scratch, right, "."), &b) && is_same_node(&a, &b);
    tw_arena_free(&scratch);
    return same;
}

static bool write_whole(const char *path, const char *mode, const tw_output *output) {
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    bool written = !output->size || fwrite(output->bytes, output->size, 1, file) == 1;
    return !fclose(file) && written;
}

static bool is_open_as(const struct stat *file, int descriptor) {
    struct stat open;
    return !fstat(descriptor, &open) && is_same_node(&open, file);
}

// The file that a rename must replace: a link's target, not the link. NULL for what is written in
// place: a device, a pipe, or a link such as /dev/stdout to wherever our own output goes.
static const char *file_to_replace(tw_arena *arena, const char *path) {
    struct stat file, link;
    if (stat(path, &file) || lstat(path, &link) || S_ISREG(link.st_mode))
        return path;
    if (!S_ISREG(file.st_mode) || is_open_as(&file, STDOUT_FILENO) ||
        is_open_as(&file, STDERR_FILENO))
        return NULL;
    return tw_path_resolved(arena, path);
}

static bool has_clash(tw_diagnostics *diagnostics, const tw_output *outputs, size_t index) {
    bool is_output = true;
    const char *path = outputs[index].path, *other = tw_journal_clash(path, &is_output);
    for (size_t i = 0; i < index && !other; i++)
        if (tw_is_same_file(path, outputs[i].path))
            other = outputs[i].path;
    if (other)
        tw_report_hint(diagnostics, (tw_location){0}, "give the output another name",
                       TW_MESSAGE_OUTPUT_CLASH, path, other, is_output ? "writes" : "reads");
    return other;
}

static bool is_spared(const tw_output *output) {
    return output->spare_if_same && !access(output->path, W_OK) &&
           tw_file_holds(output->path, output->bytes, output->size);
}

bool tw_write_files(tw_diagnostics *diagnostics, const tw_output *outputs, size_t count) {
    bool clashes = false;
    for (size_t i = 0; i < count; i++)
        clashes |= has_clash(diagnostics, outputs, i);
    if (clashes)
        return false;
    tw_arena arena = {0};
    const char **staged = TW_NEW(&arena, const char *, count);
    const char **replaced = TW_NEW(&arena, const char *, count);
    const char *failed = NULL;
    for (size_t i = 0; i < count && !failed; i++) {
        replaced[i] = file_to_replace(&arena, outputs[i].path);
        tw_note_output(outputs[i].path);
        if (replaced[i] && is_spared(&outputs[i]))
            continue;
        if (replaced[i])
            staged[i] = tw_format(&arena, "%s.%ld.%zu.tmp", replaced[i], (long)getpid(), i);
        if (staged[i] ? !write_whole(staged[i], "wb", &outputs[i])
                      : !write_whole(outputs[i].path, "ab", &outputs[i]))
            failed = outputs[i].path;
    }
    for (size_t i = 0; i < count && !failed; i++)
        if (staged[i] && rename(staged[i], replaced[i]))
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

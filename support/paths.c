#include "support/paths.h"

#include "support/builtin.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

bool tw_path_is_builtin(const char *path) {
    return path[0] == '<' && path[strlen(path) - 1] == '>';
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

bool tw_is_open_as(const struct stat *file, int descriptor) {
    struct stat open;
    return !fstat(descriptor, &open) && is_same_node(&open, file);
}

bool tw_has_extension(const char *path, const char *extension) {
    return strlen(path) >= strlen(extension) &&
           !strcasecmp(path + strlen(path) - strlen(extension), extension);
}

#include "support/paths.h"

#include "support/any_case.h"
#include "support/builtin.h"

#include <errno.h>
#include <string.h>

bool tw_path_is_builtin(const char *path) {
    return path[0] == '<' && path[strlen(path) - 1] == '>';
}

// Respells one part of a path as its folder has it.
static bool respell_part(const char *folder, char *part, size_t length) {
    tw_arena scratch = {0};
    tw_strings names = {0};
    tw_list_folder(&scratch, folder, &names);
    bool found = false;
    for (uint32_t i = 0; i < names.count && !found; i++)
        if (strlen(names.items[i]) == length &&
            !tw_compare_start_any_case(names.items[i], part, length))
            found = memcpy(part, names.items[i], length);
    tw_arena_free(&scratch);
    return found;
}

static char *with_forward_slashes(tw_arena *arena, const char *written) {
    char *path = tw_format(arena, "%s", written);
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

static bool has_drive(const char *path) {
    return TW_ON_WINDOWS && (*path | ' ') >= 'a' && (*path | ' ') <= 'z' && path[1] == ':';
}

size_t tw_path_root_length(const char *path) {
    const size_t drive = has_drive(path) ? 2 : 0;
    return drive + (path[drive] == '/');
}

const char *tw_path_from_user(tw_arena *arena, const char *path) {
    if (!TW_ON_WINDOWS)
        return path;
    path = with_forward_slashes(arena, path);
    // "C:name" is in that drive's current folder, and needs a '/' for its name to come after.
    return has_drive(path) && path[2] != '/' ? tw_format(arena, "%.2s./%s", path, path + 2) : path;
}

const char *tw_path_respelt(tw_arena *arena, const char *written) {
    char *path = with_forward_slashes(arena, written);
    if (tw_path_is_builtin(path)) {
        for (const tw_source *file = tw_builtin_files; file->path; file++)
            if (!tw_compare_any_case(file->path, path) && strcmp(file->path, written) != 0)
                return file->path;
        return NULL;
    }
    for (char *part = path; *(part += strspn(part, "/")); part += strcspn(part, "/")) {
        size_t start = (size_t)(part - path), length = strcspn(part, "/");
        if (!tw_status_of(tw_copy(arena, path, start + length)).kind &&
            (errno != ENOENT ||
             !respell_part(start ? tw_copy(arena, path, start) : ".", part, length)))
            return NULL;
    }
    return strcmp(path, written) ? path : NULL;
}

const char *tw_path_beside(tw_arena *arena, const char *from, const char *path) {
    const char *slash = strrchr(from, '/');
    path = tw_path_from_user(arena, path);
    if (!slash || tw_path_root_length(path) || tw_path_is_builtin(path))
        return tw_format(arena, "%s", path);
    return tw_format(arena, "%.*s/%s%s", (int)(slash - from), from, path,
                     tw_path_is_builtin(from) ? ">" : "");
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_same_node(const tw_file_status *a, const tw_file_status *b) {
    return a->kind && a->kind == b->kind && a->device == b->device && a->node == b->node;
}

bool tw_is_same_file(const char *left, const char *right) {
    tw_file_status a = tw_status_of(left), b = tw_status_of(right);
    if (a.kind && b.kind)
        return a.kind == TW_REGULAR_FILE && is_same_node(&a, &b);
    // Files that are yet to be made are one if they would have one name in one folder.
    if (!tw_is_same_name(last_part(left), last_part(right)))
        return false;
    tw_arena scratch = {0};
    a = tw_status_of(tw_path_beside(&scratch, left, "."));
    b = tw_status_of(tw_path_beside(&scratch, right, "."));
    tw_arena_free(&scratch);
    return is_same_node(&a, &b);
}

bool tw_is_open_as(const tw_file_status *file, FILE *stream) {
    const tw_file_status open = tw_status_of_stream(stream);
    return is_same_node(&open, file);
}

bool tw_is_same_version(const tw_file_status *a, const tw_file_status *b) {
    return is_same_node(a, b) && a->size == b->size && a->modified == b->modified &&
           a->changed == b->changed;
}

bool tw_has_extension(const char *path, const char *extension) {
    return strlen(path) >= strlen(extension) &&
           !tw_compare_any_case(path + strlen(path) - strlen(extension), extension);
}

#include "support/journal.h"

#include "support/names.h"
#include "support/paths.h"
#include "support/raw_files.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

// File systems count time in steps of up to this. Within one, only its bytes show that a file has
// changed again.
#define COARSEST_SECONDS 2

typedef struct input {
    const char *path;
    bool exists;
    struct stat status;
    const void *bytes; // of a file that had only just changed; else NULL
    size_t size;
} input;

typedef struct journal {
    bool started;
    tw_arena arena;
    TW_LIST(input) inputs;
    tw_names known;
    tw_strings outputs;
} journal;

static journal noted;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void tw_journal_stop(void) {
    tw_arena_free(&noted.arena);
    noted = (journal){0};
}

void tw_journal_start(void) {
    tw_journal_stop();
    noted.started = true;
}

static bool is_recent(const struct stat *status) {
    return time(NULL) - status->st_ctime <= COARSEST_SECONDS;
}

void tw_note_read(const char *path, const struct stat *status, const void *bytes, size_t size) {
    pthread_mutex_lock(&lock);
    if (noted.started && tw_names_find(&noted.known, path) == TW_NONE) {
        input added = {tw_format(&noted.arena, "%s", path), status != NULL, .size = size};
        if (status)
            added.status = *status;
        if (status && bytes && size <= TW_MAX_SOURCE_BYTES && is_recent(status))
            added.bytes = tw_copy(&noted.arena, bytes, size);
        tw_names_set(&noted.arena, &noted.known, added.path, 0);
        *TW_PUSH(&noted.arena, &noted.inputs) = added;
    }
    pthread_mutex_unlock(&lock);
}

void tw_note_input(const char *path) {
    struct stat status;
    if (!tw_path_is_builtin(path))
        tw_note_read(path, stat(path, &status) ? NULL : &status, NULL, 0);
}

void tw_note_output(const char *path) {
    pthread_mutex_lock(&lock);
    if (noted.started)
        *TW_PUSH(&noted.arena, &noted.outputs) = tw_format(&noted.arena, "%s", path);
    pthread_mutex_unlock(&lock);
}

static bool is_file(const input *each) {
    return each->exists && S_ISREG(each->status.st_mode);
}

const char *tw_journal_clash(const char *path, bool *is_output) {
    const char *found = NULL;
    for (uint32_t i = 0; i < noted.inputs.count && !found; i++)
        if (is_file(&noted.inputs.items[i]) && tw_is_same_file(path, noted.inputs.items[i].path))
            found = noted.inputs.items[i].path;
    *is_output = !found;
    for (uint32_t i = 0; i < noted.outputs.count && !found; i++)
        if (tw_is_same_file(path, noted.outputs.items[i]))
            found = noted.outputs.items[i];
    return found;
}

tw_strings tw_journal_inputs(tw_arena *arena, bool found) {
    tw_strings paths = {0};
    for (uint32_t i = 0; i < noted.inputs.count; i++)
        if (is_file(&noted.inputs.items[i]) == found)
            *TW_PUSH(arena, &paths) = tw_format(arena, "%s", noted.inputs.items[i].path);
    return paths;
}

// Unlike the time of modification, a checkout or a copy can't set the time of change back.
static bool has_changed(input *each) {
    struct stat now;
    const struct stat *then = &each->status;
    bool exists = !stat(each->path, &now);
    if (!exists || !each->exists)
        return exists != each->exists;
    if (!S_ISREG(now.st_mode))
        return is_file(each);
    if (now.st_dev != then->st_dev || now.st_ino != then->st_ino || now.st_size != then->st_size ||
        now.st_ctime != then->st_ctime || now.st_ctim.tv_nsec != then->st_ctim.tv_nsec)
        return true;
    bool recent = is_recent(then);
    if (each->bytes && !tw_file_holds(each->path, each->bytes, each->size))
        return true;
    each->bytes = recent ? each->bytes : NULL;
    return false;
}

const char *tw_journal_changed(void) {
    for (uint32_t i = 0; i < noted.inputs.count; i++)
        if (has_changed(&noted.inputs.items[i]))
            return noted.inputs.items[i].path;
    return NULL;
}

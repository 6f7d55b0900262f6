#include "support/journal.h"

#include "support/names.h"
#include "support/paths.h"
#include "support/raw_files.h"

#include <string.h>
#include <time.h>

// File systems count time in steps of up to this. Within one, only its bytes show that a file has
// changed again.
#define COARSEST_SECONDS 2

typedef struct input {
    const char *path;
    tw_file_status status;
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
static tw_lock lock = TW_LOCK_INIT;

void tw_journal_stop(void) {
    tw_arena_free(&noted.arena);
    noted = (journal){0};
}

void tw_journal_start(void) {
    tw_journal_stop();
    noted.started = true;
}

static bool is_recent(const tw_file_status *status) {
    return time(NULL) - status->changed / 1000000000 <= COARSEST_SECONDS;
}

void tw_note_read(const char *path, const tw_file_status *status, const void *bytes, size_t size) {
    tw_acquire(&lock);
    if (noted.started && tw_names_find(&noted.known, path) == TW_NONE) {
        input added = {tw_format(&noted.arena, "%s", path), *status, .size = size};
        if (bytes && size <= TW_MAX_SOURCE_BYTES && is_recent(status))
            added.bytes = tw_copy(&noted.arena, bytes, size);
        tw_names_set(&noted.arena, &noted.known, added.path, 0);
        *TW_PUSH(&noted.arena, &noted.inputs) = added;
    }
    tw_release(&lock);
}

void tw_note_input(const char *path) {
    if (tw_path_is_builtin(path))
        return;
    const tw_file_status status = tw_status_of(path);
    tw_note_read(path, &status, NULL, 0);
}

void tw_note_output(const char *path) {
    tw_acquire(&lock);
    if (noted.started)
        *TW_PUSH(&noted.arena, &noted.outputs) = tw_format(&noted.arena, "%s", path);
    tw_release(&lock);
}

static bool is_file(const input *each) {
    return each->status.kind == TW_REGULAR_FILE;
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
    const tw_file_status now = tw_status_of(each->path), *then = &each->status;
    if (!now.kind || !then->kind)
        return now.kind != then->kind;
    if (now.kind != TW_REGULAR_FILE)
        return is_file(each);
    if (!tw_is_same_version(&now, then))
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

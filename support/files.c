#include "support/files.h"

#include "support/builtin.h"
#include "support/journal.h"
#include "support/messages.h"
#include "support/suggest.h"
#include "support/text.h"

#include <errno.h>
#include <string.h>

void *tw_read_file(tw_arena *arena, const char *path, size_t limit, size_t *size) {
    const tw_file_status status = tw_status_of(path);
    void *bytes = status.kind ? tw_read_raw(arena, path, &status, limit, size) : NULL;
    int fault = errno;
    tw_note_read(path, &status, bytes, bytes ? *size : 0);
    errno = fault;
    return bytes;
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

static bool write_whole(const char *path, tw_file_mode mode, const tw_output *output) {
    FILE *file = tw_open_file(path, mode);
    if (!file)
        return false;
    bool written = !output->size || fwrite(output->bytes, output->size, 1, file) == 1;
    return !fclose(file) && written;
}

// The file that a rename must replace: a link's target, not the link. NULL for what is written in
// place: a device, a pipe, or a link such as /dev/stdout to wherever our own output goes.
static const char *file_to_replace(tw_arena *arena, const char *path) {
    const tw_file_status file = tw_status_of(path);
    if (!file.kind || (file.kind == TW_REGULAR_FILE && !tw_is_link(path)))
        return path;
    if (file.kind != TW_REGULAR_FILE || tw_is_open_as(&file, stdout) ||
        tw_is_open_as(&file, stderr))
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
    return output->spare_if_same && tw_can_write(output->path) &&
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
            staged[i] = tw_format(&arena, "%s.%u.%zu.tmp", replaced[i], tw_process_number(), i);
        if (staged[i] ? !write_whole(staged[i], TW_TO_WRITE, &outputs[i])
                      : !write_whole(outputs[i].path, TW_TO_APPEND, &outputs[i]))
            failed = outputs[i].path;
    }
    for (size_t i = 0; i < count && !failed; i++)
        if (staged[i] && !tw_replace_file(staged[i], replaced[i]))
            failed = outputs[i].path;
    if (failed) {
        const char *hint = TW_ON_WINDOWS && errno == EACCES
                               ? "it may be read-only, or open in another program"
                               : NULL;
        tw_report_hint(diagnostics, (tw_location){0}, hint, TW_MESSAGE_CANNOT_WRITE, failed,
                       strerror(errno));
        for (size_t i = 0; i < count; i++)
            if (staged[i])
                tw_delete_file(staged[i]);
    }
    tw_arena_free(&arena);
    return !failed;
}

bool tw_write_file(tw_diagnostics *diagnostics, const char *path, const void *bytes, size_t size) {
    return tw_write_files(diagnostics, &(tw_output){path, bytes, size}, 1);
}

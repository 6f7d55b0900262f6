// Errors and warnings with a place in a file, collected so that one run reports several.
//
// Each folder's messages.h is its table of messages. A row expands to a severity, a stable id and
// a format, so the compiler checks the arguments:
//
//     #define TW_MESSAGE_NO_WRITER TW_ERROR, "no-writer", "nothing writes '%s'"
//     tw_report(diagnostics, use->at, TW_MESSAGE_NO_WRITER, use->name);
#ifndef TW_SUPPORT_DIAGNOSTICS_H
#define TW_SUPPORT_DIAGNOSTICS_H

#include "support/system.h"

#include <stdbool.h>
#include <stdio.h>

// A file's contents, without a byte-order mark and followed by a zero byte.
typedef struct tw_source {
    const char *path;
    const char *text; // NULL where only the path is known
    size_t size;
} tw_source;

// The text from the start of a line on; "" if there is no such line.
const char *tw_text_from_line(const tw_source *source, uint32_t number);

// Lines and columns count from 1, in characters. Zero is no place; line 0 is the whole file.
typedef struct tw_location {
    const tw_source *source;
    uint32_t line, column, length;
} tw_location;

typedef enum tw_severity { TW_NOTE, TW_WARNING, TW_ERROR } tw_severity;

// It holds copies, so it outlives the source that it is about.
typedef struct tw_diagnostic {
    tw_severity severity;
    const char *id, *text;
    const char *hint;    // what to do, or NULL
    const char *path;    // or NULL
    const char *excerpt; // the line's text, or NULL
    uint32_t line, column, length;
} tw_diagnostic;

// Reports past this many are counted, not kept.
#define TW_MAX_DIAGNOSTICS 200

// Any thread may report. Read the fields once the others are done.
typedef struct tw_diagnostics {
    TW_LIST(tw_diagnostic) list;
    uint32_t errors; // reports made, repeats included: compare before and after a step
    bool overflowed;
    tw_arena arena;
    tw_lock lock;
    struct tw_diagnostics *errors_to; // see tw_errors_only
} tw_diagnostics;

#define TW_DIAGNOSTICS_INIT \
    { .lock = TW_LOCK_INIT }

void tw_diagnostics_free(tw_diagnostics *diagnostics);

// Diagnostics that pass errors on to `parent`, and drop all else. They need no freeing.
tw_diagnostics *tw_errors_only(tw_arena *arena, tw_diagnostics *parent);

// A repeat of an earlier report, as from another option setting, is listed once.
void tw_report(tw_diagnostics *diagnostics, tw_location at, tw_severity severity, const char *id,
               const char *format, ...) TW_PRINTF(5, 6);

// The same, with a hint (or NULL) to show under the line.
void tw_report_hint(tw_diagnostics *diagnostics, tw_location at, const char *hint,
                    tw_severity severity, const char *id, const char *format, ...) TW_PRINTF(6, 7);

// These act on the reports from index `first` of the list on. The first puts each file's in the
// order of their places. The second adds to their hints, as in "(with msaa=4)".
void tw_diagnostics_sort(tw_diagnostics *diagnostics, uint32_t first);
void tw_diagnostics_add_context(tw_diagnostics *diagnostics, uint32_t first, const char *context);

// Adds those of `other` that it lacks.
void tw_diagnostics_take(tw_diagnostics *diagnostics, const tw_diagnostics *other);

// The first report with this id, or NULL.
const tw_diagnostic *tw_diagnostics_find(const tw_diagnostics *diagnostics, const char *id);

void tw_diagnostics_print(const tw_diagnostics *diagnostics, FILE *stream);

// Whether `stream` is a terminal and NO_COLOR allows colour.
bool tw_use_colour(FILE *stream);

#endif

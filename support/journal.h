// The files that the process has read, looked for in vain, and written. From it the command knows
// what an output may not replace, what a depfile lists, and when a build is out of date.
#ifndef TW_SUPPORT_JOURNAL_H
#define TW_SUPPORT_JOURNAL_H

#include "support/system.h"

// Nothing is noted before the first call. A later one forgets all so far.
void tw_journal_start(void);
void tw_journal_stop(void);

// Any thread may call these. `status` is from before the read; `bytes` is NULL where they weren't
// read.
void tw_note_read(const char *path, const tw_file_status *status, const void *bytes, size_t size);
void tw_note_output(const char *path);

// For an input that is read by other means, or not at all.
void tw_note_input(const char *path);

// The functions below are for when other threads are done.

// The input or earlier output that writing to `path` would replace, or NULL.
const char *tw_journal_clash(const char *path, bool *is_output);

// In the order first noted: the files that were there, or the paths where none was.
tw_strings tw_journal_inputs(tw_arena *arena, bool found);

// An input that has changed, appeared or gone since it was noted; or NULL.
const char *tw_journal_changed(void);

#endif

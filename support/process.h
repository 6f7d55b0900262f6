// Running another program, with no shell.
#ifndef TW_SUPPORT_PROCESS_H
#define TW_SUPPORT_PROCESS_H

#include "support/arena.h"

typedef struct tw_process_result {
    const char *failure; // NULL if it exited with 0; else as in "exited with 2"
    const char *output;  // what it wrote to both streams
} tw_process_result;

// The path of a program, looked for on the PATH unless `name` has a folder; or NULL.
const char *tw_find_program(tw_arena *arena, const char *name);

// The first argument is that path. It waits for the program. Any thread may call it.
tw_process_result tw_run_process(tw_arena *arena, tw_strings arguments);

// A new folder among the temporary files; or NULL, with errno set.
const char *tw_make_scratch_folder(tw_arena *arena);
void tw_remove_folder(const char *path);

#endif

// Running another program, with no shell.
#ifndef TW_SUPPORT_PROCESS_H
#define TW_SUPPORT_PROCESS_H

#include "support/system.h"

typedef struct tw_process_result {
    const char *failure; // NULL if it exited with 0; else as in "exited with 2"
    const char *output;  // what it wrote to both streams
} tw_process_result;

// The first argument is the program's path. It waits for the program. Any thread may call it.
tw_process_result tw_run_process(tw_arena *arena, tw_strings arguments);

#endif

// Waiting for the inputs of a build to change.
#ifndef TW_TOOLS_COMPILE_WATCH_H
#define TW_TOOLS_COMPILE_WATCH_H

#include "support/arena.h"

#include <time.h>

// Call it before a build: a file that is saved afterwards has a later time.
struct timespec tw_watch_now(void);

// Returns once one of the files or folders has changed since `start`, appeared or gone.
void tw_watch_wait(tw_arena *arena, tw_strings paths, struct timespec start);

#endif

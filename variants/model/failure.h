// Errors that are held back, to be reported once for all the variants that have them.
#ifndef TW_VARIANTS_MODEL_FAILURE_H
#define TW_VARIANTS_MODEL_FAILURE_H

#include "support/diagnostics.h"

typedef struct tw_failure {
    tw_location at;
    const char *id, *text, *hint;
} tw_failure;

// Takes a row of a messages.h.
const tw_failure *tw_fail(tw_arena *arena, tw_location at, const char *hint, tw_severity severity,
                          const char *id, const char *format, ...) TW_PRINTF(6, 7);

// A copy, with its texts, in this arena. NULL gives NULL.
tw_failure *tw_copy_failure(tw_arena *arena, const tw_failure *failure);

#endif

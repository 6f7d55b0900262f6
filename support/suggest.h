// "Did you mean": the nearest of several names to one that is unknown.
#ifndef TW_SUPPORT_SUGGEST_H
#define TW_SUPPORT_SUGGEST_H

#include "support/arena.h"

// Start with `tw_suggestion nearest = {unknown};`, then offer each candidate.
typedef struct tw_suggestion {
    const char *unknown;
    const char *best; // NULL until a candidate is near enough
    size_t distance;
} tw_suggestion;

void tw_suggest(tw_suggestion *suggestion, const char *candidate);

// "did you mean 'albedo'?", or NULL.
const char *tw_suggestion_hint(tw_arena *arena, const tw_suggestion *suggestion);

#endif

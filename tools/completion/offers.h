// What a shell offers after each subcommand and flag.
#ifndef TW_TOOLS_COMPLETION_OFFERS_H
#define TW_TOOLS_COMPLETION_OFFERS_H

#include "tools/common/command.h"

typedef enum tw_offered_paths {
    TW_OFFER_NO_PATHS,
    TW_OFFER_FILES,
    TW_OFFER_FOLDERS
} tw_offered_paths;

typedef struct tw_offer {
    const char *words; // with spaces between them, and nothing that a shell must quote; or ""
    tw_offered_paths paths;
} tw_offer;

// For a flag's `value` or a subcommand's `operand`, which may be NULL.
tw_offer tw_offer_for(const tw_invocation *call, const char *value);

// The text with `escape` before each of the `special` characters.
const char *tw_escaped(tw_arena *arena, const char *text, const char *special, const char *escape);

#endif

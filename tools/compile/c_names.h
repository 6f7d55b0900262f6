// From users' names to C identifiers.
#ifndef TW_TOOLS_COMPILE_C_NAMES_H
#define TW_TOOLS_COMPILE_C_NAMES_H

#include "support/names.h"

// `text`, with `_` for all that can't be in a C name.
char *tw_c_name(tw_arena *arena, const char *text);
// Takes `name`, lengthened with underscores and a number if it is taken already.
const char *tw_take_name(tw_arena *arena, tw_names *taken, const char *name);

#endif

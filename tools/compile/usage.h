// Setting a usage file against the description, which may have changed since it was recorded.
#ifndef TW_TOOLS_COMPILE_USAGE_H
#define TW_TOOLS_COMPILE_USAGE_H

#include "graph/description.h"
#include "variants/variants.h"

// Warns of passes that don't draw the shader that a line gives them, and gives a copy in which
// such lines cost no variant.
const tw_usage *tw_match_usage(tw_arena *arena, tw_diagnostics *diagnostics,
                               const tw_description *description, const tw_usage *usage);

#endif

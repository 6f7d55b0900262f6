// Reading usage files, and matching them to a description that may have changed since.
#ifndef TW_TOOLS_COMPILE_USAGE_H
#define TW_TOOLS_COMPILE_USAGE_H

#include "graph/description.h"
#include "variants/variants.h"

// Reads the files as one. NULL after an error.
const tw_usage *tw_usage_load(tw_arena *arena, tw_diagnostics *diagnostics, tw_strings paths);

// Warns of passes that don't draw the shader that a line gives them, and gives a copy in which
// such lines cost no variant.
const tw_usage *tw_match_usage(tw_arena *arena, tw_diagnostics *diagnostics,
                               const tw_description *description, const tw_usage *usage);

#endif

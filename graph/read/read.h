// From YAML to a description.
#ifndef TW_GRAPH_READ_READ_H
#define TW_GRAPH_READ_READ_H

#include "graph/description.h"

// Checks all that needs no format, size or order of passes. NULL after an error.
const tw_description *tw_description_load(tw_arena *arena, tw_diagnostics *diagnostics,
                                          const char *path, const tw_platform *platform);

// The same, for text that is in memory.
const tw_description *tw_description_read(tw_arena *arena, tw_diagnostics *diagnostics,
                                          const tw_source *source, const tw_platform *platform);

// The index of the frame for "OPTION=VALUE" settings, or TW_NONE after an error. `values`, unless
// NULL, gets each option's value as the description spells it.
uint32_t tw_description_select(const tw_description *description, tw_diagnostics *diagnostics,
                               tw_strings settings, const char **values);

#endif

// From YAML to a description.
#ifndef TW_GRAPH_READ_READ_H
#define TW_GRAPH_READ_READ_H

#include "graph/settings.h"

// Checks all that needs no format, size or order of passes. NULL after an error.
const tw_description *tw_description_load(tw_arena *arena, tw_diagnostics *diagnostics,
                                          const char *path, const tw_platform *platform);

// The same, for text that is in memory.
const tw_description *tw_description_read(tw_arena *arena, tw_diagnostics *diagnostics,
                                          const tw_source *source, const tw_platform *platform);

// For work on one setting: unless the distinct frames are few, it reads only some of them.
const tw_description *tw_description_sample(tw_arena *arena, tw_diagnostics *diagnostics,
                                            const char *path, const tw_platform *platform);

// The defaults, with "OPTION=VALUE" changes. False after an error.
bool tw_description_select(const tw_description *description, tw_diagnostics *diagnostics,
                           tw_strings changes, tw_setting *setting);

#endif

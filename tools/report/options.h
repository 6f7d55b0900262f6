// Which options lead to each of a pack's programs.
#ifndef TW_TOOLS_REPORT_OPTIONS_H
#define TW_TOOLS_REPORT_OPTIONS_H

#include "pack/settings.h"
#include "support/arena.h"

// By program: how a setting that runs it differs from the defaults, as "ssao=false msaa=4"; or NULL
// if no pass runs it.
const char **tw_find_program_options(tw_arena *arena, const tw_packed *pack);

#endif

// The depfile that `tilewright compile` writes beside a pack.
#ifndef TW_TOOLS_COMPILE_DEPFILE_H
#define TW_TOOLS_COMPILE_DEPFILE_H

#include "support/diagnostics.h"
#include "support/text.h"

// The journal's inputs, as a rule that Make, Ninja and CMake all read.
tw_text tw_make_depfile(tw_arena *arena, tw_diagnostics *diagnostics, const char *target);

#endif

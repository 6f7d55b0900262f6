// Shaderlib and the platform profiles, which are built into the command so that it runs anywhere.
#ifndef TW_SUPPORT_BUILTIN_H
#define TW_SUPPORT_BUILTIN_H

#include "support/diagnostics.h"

// Paths are in angle brackets: "<tw/lit.frag>", "<platforms/desktop.yaml>". A NULL path ends it.
extern const tw_source tw_builtin_files[];

#endif

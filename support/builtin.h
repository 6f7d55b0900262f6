// Shaderlib, the platform profiles, the schemas and the templates of `init`, built in so that the
// command runs anywhere.
#ifndef TW_SUPPORT_BUILTIN_H
#define TW_SUPPORT_BUILTIN_H

#include "support/diagnostics.h"

// Paths are in angle brackets: "<tw/lit.frag>", "<platforms/desktop.yaml>". A NULL path ends it.
extern const tw_source tw_builtin_files[];

#endif

// The flags that say how shaders' sources are found and compiled.
#ifndef TW_TOOLS_COMPILERS_COMPILERS_H
#define TW_TOOLS_COMPILERS_COMPILERS_H

#include "tools/common/command.h"
#include "variants/variants.h"

#define TW_COMPILER_FLAG \
    { "--compiler", NULL, "EXTENSION=COMMAND", "the program for such files; may be repeated" }

// Reads `--compiler` and `--include`. False after a usage error.
bool tw_choose_compilers(tw_invocation *call, tw_build_options *options);

#endif

// The C header that `tilewright compile` writes beside a pack.
#ifndef TW_TOOLS_COMPILE_HEADER_H
#define TW_TOOLS_COMPILE_HEADER_H

#include "pack/reader.h"
#include "support/text.h"
#include "variants/variants.h"

// Ids, and a struct for each block. Its names start with `prefix`, as far as C allows.
tw_text tw_make_header(tw_arena *arena, tw_diagnostics *diagnostics, const char *prefix,
                       const tw_packed *pack, const tw_build *build);

#endif

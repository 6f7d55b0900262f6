// The files that `tilewright compile` writes beside a pack.
#ifndef TW_TOOLS_COMPILE_OUTPUTS_H
#define TW_TOOLS_COMPILE_OUTPUTS_H

#include "pack/reader.h"
#include "support/names.h"
#include "support/text.h"
#include "variants/variants.h"

// A C header as it is written.
typedef struct tw_header {
    tw_text text;
    const char *prefix; // of every name that it declares
    tw_diagnostics *diagnostics;
    tw_names taken;
} tw_header;

// Ids, and a struct for each block. Its names start with `prefix`, as far as C allows.
tw_text tw_make_header(tw_arena *arena, tw_diagnostics *diagnostics, const char *prefix,
                       const tw_packed *pack, const tw_build *build);
void tw_append_block_structs(tw_header *header, const tw_built_shader *shader);

// `text`, with `_` for all that can't be in a C name.
char *tw_c_name(tw_arena *arena, const char *text);
// Takes `name`, lengthened with underscores and a number if it is taken already.
const char *tw_take_name(tw_arena *arena, tw_names *taken, const char *name);

// The journal's inputs, as a rule that Make, Ninja and CMake all read.
tw_text tw_make_depfile(tw_arena *arena, tw_diagnostics *diagnostics, const char *target);

#endif

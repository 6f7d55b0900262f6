// The generated header's structs: one for each block of a shader, padded to the block's offsets.
#ifndef TW_TOOLS_COMPILE_STRUCTS_H
#define TW_TOOLS_COMPILE_STRUCTS_H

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

void tw_append_block_structs(tw_header *header, const tw_built_shader *shader);

#endif

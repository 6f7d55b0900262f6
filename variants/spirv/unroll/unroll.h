// A shader's `unroll` key: proves that no index into the named arrays can vary by pixel, and
// unrolls the loops whose counters index them.
#ifndef TW_VARIANTS_SPIRV_UNROLL_UNROLL_H
#define TW_VARIANTS_SPIRV_UNROLL_UNROLL_H

#include "graph/shader.h"
#include "variants/model/failure.h"
#include "variants/spirv/module.h"

#define TW_MAX_UNROLLED_COPIES 256         // of one loop's body
#define TW_MAX_UNROLLED_INSTRUCTIONS 50000 // that unrolling adds to one stage

typedef struct tw_unroll_options {
    const tw_shader *shader;
    const tw_unroll *spared; // one of its entries, whose loops are to stay loops; or NULL
    bool *unrolled;          // by entry: it is set if a loop was unrolled for it
} tw_unroll_options;

// Replaces the front end's `words`, which have names and lines, with words for the optimiser. Gives
// NULL, or what is wrong. A failure in the code has no location, and sets `place` instead.
const tw_failure *tw_unroll_loops(tw_arena *arena, tw_unroll_options options, tw_words *words,
                                  tw_code_place *place);

#endif

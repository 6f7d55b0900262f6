// A shader's `unroll` key: proves that no index into the named arrays can vary by pixel, and
// unrolls the loops whose counters index them.
#ifndef TW_VARIANTS_UNROLL_UNROLL_H
#define TW_VARIANTS_UNROLL_UNROLL_H

#include "variants/builder.h"
#include "variants/spirv/tools.h"

#define TW_MAX_UNROLLED_COPIES 256         // of one loop's body
#define TW_MAX_UNROLLED_INSTRUCTIONS 50000 // that unrolling adds to one stage

// Replaces the front end's `words`, which have the names and lines of the files in `tree`, with
// words for the optimiser. Gives NULL, or what is wrong.
const tw_failure *tw_unroll_loops(tw_arena *arena, spv_target_env target, const tw_shader *shader,
                                  const tw_source_tree *tree, tw_words *words);

// False, after reporting them, if a shader's `unroll` has names that match an array in none of its
// compiled requests.
bool tw_check_unroll_names(tw_builder *builder, tw_requests requests);

#endif

// The optimiser. It inlines every call, splits aggregates, builds SSA form, folds and removes dead
// code. It never reorders or fuses floating-point arithmetic, so a stage computes the same bits
// whatever else is pruned from it.
#ifndef TW_VARIANTS_SPIRV_OPTIMISE_OPTIMISE_H
#define TW_VARIANTS_SPIRV_OPTIMISE_OPTIMISE_H

#include "variants/spirv/module.h"

typedef enum tw_optimise_level {
    TW_INLINE_ONLY,
    // One function in SSA form with one return, folded. Each block keeps the one role that its
    // front end gave it, and no instruction is shared.
    TW_FLATTEN,
    TW_OPTIMISE_FULLY,
} tw_optimise_level;

typedef struct tw_optimise_options {
    tw_optimise_level level;
    bool keeps_debug;     // names and lines
    bool keeps_interface; // the resources, inputs and specialization constants that nothing uses
} tw_optimise_options;

// Declarations and the entry point's own instructions keep their ids. Gives NULL; or what the
// module has that the optimiser doesn't know, and then it leaves `words` alone.
const char *tw_optimise(tw_arena *arena, const tw_spirv *module, tw_optimise_options options,
                        tw_words *words);

#endif

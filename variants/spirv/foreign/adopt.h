// Brings a module that is not from our GLSL front end into the form that the rest expects: one
// entry point, named `main`, and nothing that only other tools read.
#ifndef TW_VARIANTS_SPIRV_FOREIGN_ADOPT_H
#define TW_VARIANTS_SPIRV_FOREIGN_ADOPT_H

#include "variants/model/failure.h"
#include "variants/spirv/module.h"

typedef struct tw_adopted_module {
    tw_words words;
    tw_indices unplaced;       // the inputs and outputs whose locations are the linker's to choose
    const tw_failure *failure; // without a location; or NULL
} tw_adopted_module;

// The words may be anything. It adds the varyings that have semantics to `declarations`.
tw_adopted_module tw_adopt_module(tw_arena *arena, tw_words words, const tw_foreign_module *foreign,
                                  tw_table *declarations);

#endif

// Makes a shader's own declarations those of its pass's resources, as `binds` asks. The result is
// what <tw/pass.glsl> would have given.
#ifndef TW_VARIANTS_SPIRV_TIES_TIES_H
#define TW_VARIANTS_SPIRV_TIES_TIES_H

#include "variants/model/failure.h"
#include "variants/spirv/module.h"

typedef struct tw_tied_module {
    tw_words words;
    tw_indices variables;      // that are tied
    const tw_failure *failure; // without a location; or NULL
    const char *name;          // of the declaration that has failed
} tw_tied_module;

tw_tied_module tw_tie_declarations(tw_arena *arena, const tw_spirv *module, const tw_ties *ties);

#endif

// Whether a declaration can stand for a resource.
#ifndef TW_VARIANTS_SPIRV_TIES_KINDS_H
#define TW_VARIANTS_SPIRV_TIES_KINDS_H

#include "variants/spirv/ties/tie.h"

// NULL if it can. Else why not, as in "it is a uniform block, and the pass needs a sampled image".
const char *tw_find_mismatch(tw_arena *arena, const tw_spirv *module, const tw_tie *tie);

#endif

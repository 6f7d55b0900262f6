// What a fragment stage does that a depth test before it could not foresee.
#ifndef TW_VARIANTS_SPIRV_EFFECTS_H
#define TW_VARIANTS_SPIRV_EFFECTS_H

#include "graph/interface.h"
#include "variants/spirv/module.h"

// Of TW_RAISES_DEPTH, TW_LOWERS_DEPTH and TW_WRITES_MEMORY. A stage that asks for early tests has
// none, and nor has any other stage.
uint32_t tw_find_fragment_effects(tw_arena *arena, const tw_spirv *module);

#endif

// Whether a fragment or compute stage's code can be joined to another's, and how long it is.
#ifndef TW_VARIANTS_SPIRV_FUSE_SURVEY_H
#define TW_VARIANTS_SPIRV_FUSE_SURVEY_H

#include "variants/spirv/module.h"

// Only what is known to mean the same in the middle of a longer shader passes.
bool tw_can_fuse_module(const tw_spirv *module);

// Its instructions, with every call inlined.
uint32_t tw_inlined_length(tw_arena *arena, tw_words words);

#endif

// glslang takes some HLSL without a word, and makes code of it that nothing can use. The validator
// cannot tell that from code which only needs inlining.
#ifndef TW_VARIANTS_SPIRV_FOREIGN_MISCOMPILED_H
#define TW_VARIANTS_SPIRV_FOREIGN_MISCOMPILED_H

#include "variants/spirv/module.h"

// What the source has that is of that kind, or NULL. The module must be as glslang made it.
const char *tw_find_miscompiled_hlsl(tw_arena *arena, const tw_spirv *module, tw_stage stage);

#endif

// Our HLSL front end gives glslang a block that is one struct as the only member of a cbuffer.
#ifndef TW_VARIANTS_SPIRV_FOREIGN_UNWRAP_H
#define TW_VARIANTS_SPIRV_FOREIGN_UNWRAP_H

#include "variants/spirv/module.h"

// Gives each such block the members of its struct, and the name that the source has for it. The
// module must be as glslang made it.
tw_words tw_unwrap_blocks(tw_arena *arena, const tw_spirv *module);

#endif

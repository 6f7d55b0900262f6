// glslang gives HLSL the precision rules of GLSL, in which a `min16float` result drags the whole
// expression behind it down to 16 bits. In HLSL an operation is as precise as its widest operand.
#ifndef TW_VARIANTS_SPIRV_FOREIGN_PRECISION_H
#define TW_VARIANTS_SPIRV_FOREIGN_PRECISION_H

#include "variants/spirv/module.h"

// Takes RelaxedPrecision off what has an operand without it. The module must be as glslang made it.
tw_words tw_follow_hlsl_precision(tw_arena *arena, const tw_spirv *module);

#endif

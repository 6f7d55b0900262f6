// glslang gives some of HLSL the meaning that GLSL has, or code that is not valid.
#ifndef TW_VARIANTS_SPIRV_FOREIGN_REPAIR_H
#define TW_VARIANTS_SPIRV_FOREIGN_REPAIR_H

#include "variants/spirv/module.h"

// Puts right remainders, `ldexp`, `mad` of integers, `any` and `all` of a scalar, and the built-ins
// that glslang takes for varyings. The module must be as glslang made it.
tw_words tw_repair_hlsl(tw_arena *arena, const tw_spirv *module, const tw_foreign_module *foreign);

// Puts right what only inlining shows: a method's pointers into a struct that is no local variable,
// and the input that `EvaluateAttributeAtSample` and the like interpolate.
tw_words tw_repair_inlined_hlsl(tw_arena *arena, const tw_spirv *module);

#endif

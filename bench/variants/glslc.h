// Compiling a variant as one would without Tilewright.
#ifndef TW_BENCH_VARIANTS_GLSLC_H
#define TW_BENCH_VARIANTS_GLSLC_H

#include "variants/variants.h"

tw_defines bench_macros_of(tw_arena *arena, const tw_built_shader *shader,
                           const tw_variant *variant);

// Runs `glslc -O`, and tells whether it succeeded.
bool bench_glslc(tw_arena *arena, const char *path, tw_defines macros, const char *output);

#endif

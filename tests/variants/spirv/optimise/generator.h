// Seeded compute shaders whose results are defined to the bit.
#ifndef TW_TESTS_VARIANTS_SPIRV_OPTIMISE_GENERATOR_H
#define TW_TESTS_VARIANTS_SPIRV_OPTIMISE_GENERATOR_H

#include "support/arena.h"

#include <stdbool.h>

// All but the #version. With `varies`, the macro K, from 0 to 31, changes it.
const char *generate_shader(tw_arena *arena, uint64_t seed, bool varies);

#endif

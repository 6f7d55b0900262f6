// Fragment shaders that fold what they read of `lights` into one number, so that any trip that is
// missed, repeated or out of order shows.
#ifndef TW_TESTS_VARIANTS_SPIRV_UNROLL_FIXTURE_H
#define TW_TESTS_VARIANTS_SPIRV_UNROLL_FIXTURE_H

#include "tests/variants/fixture.h"
#include "tests/variants/spirv/unroll/render.h"
#include "variants/spirv/counts.h"

// Writes loop.frag, whose line 3 is `functions` and whose line 5, in main, is `body`. They can use:
//
//     lights[6]     each with `color`, `flags` and `parts[2]`
//     draw          `count`, `first` (not above it) and `ids[6]`
//     pixel         an int that differs by pixel
//     add(x)        folds a number into the output
//     chance(n)     true about once in n calls, by pixel
void write_loop(const char *functions, const char *body);

// Builds it with these `unroll` entries.
built build_loop(const char *entries, tw_build_options options);

// Fails unless it then draws just what it does as glslang left it, for every count of lights.
tw_spirv_counts assert_unrolls_alike(const char *entries);

#endif

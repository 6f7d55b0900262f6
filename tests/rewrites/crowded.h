// Random recipes with more images on the tile than a small Mali has room for.
#ifndef TW_TESTS_REWRITES_CROWDED_H
#define TW_TESTS_REWRITES_CROWDED_H

#include "tests/pixels/recipe.h"

// Each pass mostly `read`s what the last few drew, so that many lives are short.
recipe *recipe_generate_crowded(tw_arena *arena, uint64_t seed);

#endif

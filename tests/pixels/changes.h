// Areas and clear values that change between the frames of a trial.
#ifndef TW_TESTS_PIXELS_CHANGES_H
#define TW_TESTS_PIXELS_CHANGES_H

#include "tests/pixels/trial.h"

// A copy in which many more passes have areas, as pixels and as fractions.
recipe *recipe_with_areas(const recipe *frame, uint64_t seed);

// Gives some passes of `frame`, which is the trial's, other areas, and some of its resources other
// clear values: on the device through the runtime's calls, and for the CPU in the recipe itself.
void trial_change_values(trial *both, recipe *frame, uint64_t *seed);

#endif

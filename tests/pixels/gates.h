// Skip groups and turns in a recipe, and the frames that leave its passes out.
#ifndef TW_TESTS_PIXELS_GATES_H
#define TW_TESTS_PIXELS_GATES_H

#include "tests/pixels/recipe.h"

// Makes some runs of passes skippable, alone or as a group, and others turns of the repeat "n".
void recipe_add_gates(recipe *frame, uint64_t seed);

// Puts about half of the passes that only draw temporaries behind switches of their own.
void recipe_add_switches(recipe *frame, uint64_t seed);

// A frame's choice decides what it leaves out: 0 is nothing, 1 is all that is skippable, and any
// other number picks at random.
bool recipe_skips_pass(uint32_t choice, uint32_t index);
bool recipe_skips_group(uint32_t choice, uint32_t group);
uint32_t recipe_turns(const recipe *frame, uint32_t choice); // TW_NONE if it has no repeat
bool recipe_leaves_out(const recipe *frame, uint32_t choice, uint32_t index);

#endif

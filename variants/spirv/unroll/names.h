// How `unroll` names an array. Its full name starts with its block's name or instance's name, as
// in "scene.sun.cascades", and any number of leading parts may be left out.
#ifndef TW_VARIANTS_SPIRV_UNROLL_NAMES_H
#define TW_VARIANTS_SPIRV_UNROLL_NAMES_H

#include "variants/spirv/reflection.h"

#include <stdbool.h>

bool tw_name_matches(const char *full_name, const char *wanted);

// Whether `wanted` names a block or a struct that holds the array. Such a name stands for all the
// arrays inside, unless it is also an array's own.
bool tw_name_holds(tw_arena *arena, const char *full_name, const char *wanted);

// What follows the last dot.
const char *tw_last_part(const char *name);

// "scene.lights" becomes "lights", and that NULL.
const char *tw_without_first_part(const char *name);

// Appends the full name of each array that a stage's descriptors and push constants are or hold.
void tw_list_arrays(tw_arena *arena, const tw_reflection *reflection, tw_strings *names);

#endif

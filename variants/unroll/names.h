// How `unroll` names an array. Its full name starts with its block's name or instance's name, as
// in "scene.sun.cascades", and any number of leading parts may be left out.
#ifndef TW_VARIANTS_UNROLL_NAMES_H
#define TW_VARIANTS_UNROLL_NAMES_H

#include <stdbool.h>

bool tw_name_matches(const char *full_name, const char *wanted);

// What follows the last dot.
const char *tw_last_part(const char *name);

#endif

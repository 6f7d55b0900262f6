// Puts a module together from parts that a front end has compiled one by one.
//
// Each part is a module whose entry point ends by calling the part's function, and in which the
// functions that that calls have only their names and types. The first part has the stage's
// declarations, and its entry point is the stage's.
//
// A function may come in sections, as parts that follow one another. A section's code lies between
// two calls of TW_MARK_NAME, or after the one call if nothing runs after it. Before that code it
// stores to each variable that it takes from earlier sections, and afterwards it loads each that it
// passes on. The variables at the other ends of those copies start with TW_PASSING_NAME.
#ifndef TW_VARIANTS_SPIRV_ASSEMBLE_H
#define TW_VARIANTS_SPIRV_ASSEMBLE_H

#include "variants/spirv/module.h"

typedef struct tw_code_part tw_code_part;

// It keeps the words. NULL if they can't be a part.
const tw_code_part *tw_read_code_part(tw_arena *arena, tw_words words);

// None if the parts don't fit: a function is missing or recursive, or two disagree on a variable's
// type, as they may on an array whose size is left out.
tw_words tw_assemble(tw_arena *arena, const tw_code_part *const *parts, uint32_t count);

#endif

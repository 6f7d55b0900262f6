// Where preprocessed GLSL declares its interface.
#ifndef TW_VARIANTS_SOURCE_GLSL_DECLARATIONS_H
#define TW_VARIANTS_SOURCE_GLSL_DECLARATIONS_H

#include "variants/model/code.h"
#include "variants/source/tokens.h"
#include "variants/source/tree.h"

// A table of tw_declaration, by the name of each variable and block that is a `uniform`, `buffer`,
// `in` or `out` outside any function.
tw_table tw_find_declarations(tw_arena *arena, const tw_source_tree *tree,
                              const char *preprocessed);

#endif

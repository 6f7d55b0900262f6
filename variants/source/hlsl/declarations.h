// Where preprocessed HLSL declares its resources, and with which registers.
#ifndef TW_VARIANTS_SOURCE_HLSL_DECLARATIONS_H
#define TW_VARIANTS_SOURCE_HLSL_DECLARATIONS_H

#include "variants/model/code.h"
#include "variants/source/tree.h"

// A table of tw_declaration, by name. It has all that is declared outside functions and structs.
tw_table tw_find_hlsl_declarations(tw_arena *arena, const tw_source_tree *tree,
                                   const char *preprocessed);

#endif

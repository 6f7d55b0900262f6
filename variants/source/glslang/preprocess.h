// What the front ends for GLSL and HLSL both do with glslang's preprocessor.
#ifndef TW_VARIANTS_SOURCE_GLSLANG_PREPROCESS_H
#define TW_VARIANTS_SOURCE_GLSLANG_PREPROCESS_H

#include "variants/source/front_end.h"

tw_preprocessed tw_preprocess_with_glslang(tw_arena *arena, const tw_compilation *compilation);

// Gives a table of tw_declaration, by name.
typedef tw_table tw_declaration_finder(tw_arena *arena, const tw_source_tree *tree,
                                       const char *preprocessed);

tw_location tw_locate_in_preprocessed(const tw_compilation *compilation, const char *name,
                                      tw_declaration_finder *find);

#endif

// A preprocessor for variants that are many. It reads each file once for all of them, and takes a
// twentieth of glslang's time. It reports nothing: it gives up, and glslang says what is wrong.
#ifndef TW_VARIANTS_SOURCE_GLSL_PARTS_PREPROCESSOR_H
#define TW_VARIANTS_SOURCE_GLSL_PARTS_PREPROCESSOR_H

#include "variants/source/front_end.h"
#include "variants/source/glsl/parts/lexemes.h"

// The first lexeme is the #version. None if it gives up. `choices` gets the index of the lexeme
// that follows each #if, #else and the like.
tw_lexemes tw_preprocess_quickly(tw_arena *arena, const tw_compilation *compilation,
                                 tw_indices *choices);

#endif

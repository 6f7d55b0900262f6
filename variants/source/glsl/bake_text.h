// glslang works out a block's offsets as it parses, so a value that moves them must be in the text.
#ifndef TW_VARIANTS_SOURCE_GLSL_BAKE_TEXT_H
#define TW_VARIANTS_SOURCE_GLSL_BAKE_TEXT_H

#include "variants/model/code.h"

// Preprocessed text in which the bakes that place something are ordinary constants.
const char *tw_bake_text(tw_arena *arena, const char *text, tw_bakes bakes);

#endif

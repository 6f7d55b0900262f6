// SPIR-V to other shading languages.
#ifndef TW_VARIANTS_TRANSLATE_H
#define TW_VARIANTS_TRANSLATE_H

#include "support/diagnostics.h"
#include "variants/layout.h"

typedef enum tw_language { TW_LANGUAGE_GLSL_ES, TW_LANGUAGE_MSL, TW_LANGUAGE_HLSL } tw_language;

// The source text, or NULL after an error. Modules are stripped, so `names` (or NULL) gives back
// the names of descriptors, block members and vertex inputs, as far as it has them.
const char *tw_translate(tw_arena *arena, tw_diagnostics *diagnostics, const uint32_t *words,
                         size_t word_count, tw_language language, const tw_layout *names);

#endif

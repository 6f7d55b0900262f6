// SPIR-V to other shading languages.
#ifndef TW_VARIANTS_TRANSLATE_H
#define TW_VARIANTS_TRANSLATE_H

#include "support/diagnostics.h"
#include "variants/model/layout.h"
#include "variants/spirv/module.h"

typedef enum tw_language { TW_LANGUAGE_GLSL_ES, TW_LANGUAGE_MSL, TW_LANGUAGE_HLSL } tw_language;

// A specialization keyword, with the value that is to be its default.
typedef struct tw_constant {
    const char *name;
    uint32_t id, bits;
} tw_constant;

// What a stripped module no longer says. Any of it may be left out.
typedef struct tw_translation {
    tw_layout layout; // its descriptors get their slots in the order listed
    TW_LIST(tw_constant) constants;
    tw_words partner; // the stage that it links with
    uint32_t views;   // of its pass
    const char *name; // for messages: "the vertex stage of shader 'lit'"
} tw_translation;

// The source text, or NULL after an error. `known` may be NULL.
const char *tw_translate(tw_arena *arena, tw_diagnostics *diagnostics, const uint32_t *words,
                         size_t word_count, tw_language language, const tw_translation *known);

#endif

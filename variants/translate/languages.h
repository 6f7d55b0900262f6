// The writer of each language.
#ifndef TW_VARIANTS_TRANSLATE_LANGUAGES_H
#define TW_VARIANTS_TRANSLATE_LANGUAGES_H

#include "variants/translate/translator.h"

// Each gives the text, or NULL after a refusal.
const char *tw_write_glsl_es(tw_translator *translate);
const char *tw_write_msl(tw_translator *translate);
const char *tw_write_hlsl(tw_translator *translate);

// Inlines an unoptimised module whose functions take images or samplers, so that each use of one
// leads back to its variable.
void tw_inline_for_es(tw_translator *translate);

#endif

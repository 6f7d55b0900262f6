// Identifiers for what a stripped module leaves unnamed.
#ifndef TW_VARIANTS_TRANSLATE_NAMES_H
#define TW_VARIANTS_TRANSLATE_NAMES_H

#include "variants/translate/translator.h"

// Gives the layout's descriptors and blocks distinct identifiers.
void tw_name_layout(tw_arena *arena, tw_layout *layout);
void tw_name_globals(tw_translator *translate);
const char *tw_location_name(const tw_translator *translate, bool is_input, uint32_t location);

#endif

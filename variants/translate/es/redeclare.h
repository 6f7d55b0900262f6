// Replacing a block's struct.
#ifndef TW_VARIANTS_TRANSLATE_ES_REDECLARE_H
#define TW_VARIANTS_TRANSLATE_ES_REDECLARE_H

#include "variants/translate/editor.h"

// Gives a block's variable another struct, with the
// name and kind of the old one. The struct's id is `type`.
void tw_redeclare_block(tw_editor *edit, const tw_instruction *variable, uint32_t type);

// Gives a member of a new block the memory qualifiers that all members of an old one have.
void tw_inherit_qualifiers(tw_editor *edit, const tw_instruction *old, uint32_t type,
                           uint32_t member);

#endif

// Lowers whole settings, to see which form each pass and resource has in them.
#ifndef TW_COMPILER_PIECES_WITNESSES_H
#define TW_COMPILER_PIECES_WITNESSES_H

#include "compiler/pieces/pieces.h"

// Adds the forms that are new. False after an error.
bool tw_witness_setting(tw_pieces *pieces, const uint32_t *setting, tw_witness *witness);

// The same, and the witness is kept.
bool tw_add_witness(tw_pieces *pieces, const uint32_t *setting);

// Adds witnesses until each of the classes has one. The rules may leave some empty.
bool tw_witness_classes(tw_pieces *pieces, tw_diagram_list classes);

static inline tw_form *tw_form_in(const tw_witness *witness, const tw_subject_of_pieces *subject) {
    return subject->number < witness->forms.count ? witness->forms.items[subject->number] : NULL;
}

#endif

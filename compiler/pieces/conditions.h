// The conditions on which forms depend, beyond those of their own text.
#ifndef TW_COMPILER_PIECES_CONDITIONS_H
#define TW_COMPILER_PIECES_CONDITIONS_H

#include "compiler/pieces/pieces.h"

// A resource depends on what is asked of it. Gives classes of settings in which a read may lack its
// write.
tw_diagram_list tw_note_uses_of_resources(tw_pieces *pieces);

// It also depends on the forms of those that it takes its size from or is copied with. This adds to
// `derived`, for the forms that are known.
void tw_derive_for_resources(tw_pieces *pieces);

// A pass depends on the forms of its resources. Likewise.
void tw_derive_for_passes(tw_pieces *pieces);

#endif

// The chains of passes that a pack of pieces has as one shader.
#ifndef TW_COMPILER_PIECES_FUSIONS_H
#define TW_COMPILER_PIECES_FUSIONS_H

#include "compiler/pieces/pieces.h"

// With `only`, they are that setting's. False after an error.
bool tw_find_fusions(tw_pieces *pieces, const uint32_t *only);

#endif

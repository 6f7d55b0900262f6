// The ways in which `resolve-on-tile` might widen each form of a pass.
#ifndef TW_COMPILER_PIECES_WIDENINGS_H
#define TW_COMPILER_PIECES_WIDENINGS_H

#include "compiler/pieces/pieces.h"

// It finds more than any setting wants, which tw_keep_wanted then drops.
void tw_find_widenings(tw_pieces *pieces);

#endif

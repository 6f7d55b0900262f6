// A `read` is an input attachment or a fetch, as the joiner merges. Each set of a pass's `read`s
// that can be on the tile together is a choice, with a piece and a build of the shaders of its own.
#ifndef TW_COMPILER_PIECES_CHOICES_H
#define TW_COMPILER_PIECES_CHOICES_H

#include "compiler/pieces/pieces.h"

void tw_find_choices(tw_pieces *pieces);

// The bit of a `read` that may be on the tile, and that its own pass doesn't attach; else 0.
uint64_t tw_choice_bit(const tw_pass_node *node, const tw_access *access);

#endif

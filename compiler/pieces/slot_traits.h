// What formats have to say of `shared-slot`, for the joiner.
#ifndef TW_COMPILER_PIECES_SLOT_TRAITS_H
#define TW_COMPILER_PIECES_SLOT_TRAITS_H

#include "compiler/pieces/pieces.h"

// Sets the `slot` of each of these pieces of resources.
void tw_find_slot_traits(tw_piece *pieces, uint32_t count);

// The channels that a `read` of a declared image keeps, so that one shader serves whether or not
// the image has a host with more. It is 0 if no host can have more.
uint32_t tw_channels_as_guest(const tw_work *work, uint32_t resource);

#endif

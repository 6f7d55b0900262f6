// Passes that a frame may leave out.
#ifndef TW_PACK_JOIN_GATES_H
#define TW_PACK_JOIN_GATES_H

#include "pack/join/joiner.h"

// Finds who would see what each such pass leaves. A write that `keeps` the version before it
// becomes one of that version's readers.
void tw_join_find_watchers(tw_joiner *joiner);

// What a frame that leaves out passes of the step needs in their place.
void tw_join_add_fixups(tw_joiner *joiner, tw_joined_step *step);

#endif

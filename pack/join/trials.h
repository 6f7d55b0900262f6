// Trying a rewrite against the schedule.
#ifndef TW_PACK_JOIN_TRIALS_H
#define TW_PACK_JOIN_TRIALS_H

#include "pack/join/joiner.h"

// Changes traced passes. False if it has found nothing to do.
typedef bool tw_join_edit(tw_joiner *joiner, void *context);

// Schedules the edited passes, and goes back unless they are cheaper. The passes and the resources
// move if it succeeds.
bool tw_join_try(tw_joiner *joiner, tw_join_edit *edit, void *context);

// Whether so much effort or memory has gone that an edit must look no further.
bool tw_join_is_spent(const tw_joiner *joiner);

// The plan holds only while the screen has the format of this image, or that in another order.
void tw_join_count_on_screen(tw_joiner *joiner, tw_part image, bool pinned);

// Bins have a price too, but a rewrite never adds traffic to save them.
bool tw_join_is_cheaper(const tw_joiner *state, const tw_joiner *other);

#endif
